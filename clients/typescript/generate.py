"""Turns the OpenAPI document into src/schema.ts. `python docs/reference/generate.py` runs it, and needs no Node."""

import json
import re
from collections.abc import Iterator
from typing import Any

NOTICE = "// Generated from the OpenAPI document by docs/reference/generate.py."
API = "/api/v1"
SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}
PAGE = """export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
  total: number;
}"""

Schema = dict[str, Any]


def typescript_schema(document: Schema) -> str:
    operations = {
        f"{method.upper()} {path.removeprefix(API)}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    outside = [path for path in document["paths"] if not path.startswith(API)]
    keyed = [route for route, operation in operations.items() if "idempotency-key" in _parameters(operation, "header")]
    raw = [route for route, operation in operations.items() if "Response" in _replies(operation)]
    routes = "\n".join(f'"{route}": {_route(operation)};' for route, operation in operations.items())
    schemas = document["components"]["schemas"]
    replies = _reachable([operation["responses"] for operation in operations.values()], schemas)
    blocks = [
        NOTICE,
        _constant("ROOT_PATHS", f"The paths that are not under `{API}`.", outside),
        _constant("KEYED_ROUTES", "The routes that take an `Idempotency-Key`.", keyed),
        _constant("RAW_ROUTES", "The routes whose reply is not JSON.", raw),
        f"export interface Routes {_braced(routes)}",
        PAGE,
        *(_declaration(name, schemas[name], name not in replies) for name in schemas if not name.startswith("Page_")),
    ]
    return "\n\n".join(blocks) + "\n"


def _constant(name: str, meaning: str, values: list[str]) -> str:
    return f"/** {meaning} */\nexport const {name}: string[] = {json.dumps(values, indent=2)};"


def _reachable(start: object, schemas: Schema) -> set[str]:
    """The names of the schemas that `start` refers to, directly or through others."""
    found: set[str] = set()
    while names := set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(start))) - found:
        found |= names
        start = [schemas[name] for name in names]
    return found


def _parameters(operation: Schema, place: str) -> Schema:
    return {parameter["name"]: parameter for parameter in operation.get("parameters", []) if parameter["in"] == place}


def _route(operation: Schema) -> str:
    return _braced("\n".join(_route_parts(operation)))


def _route_parts(operation: Schema) -> Iterator[str]:
    for place in ("path", "query"):
        if parameters := _parameters(operation, place):
            required = [name for name, parameter in parameters.items() if parameter.get("required")]
            fields = {name: parameter.get("schema", {}) for name, parameter in parameters.items()}
            shape = _type({"properties": fields, "required": required}, sent=True)
            yield f"{place}{'' if required else '?'}: {shape};"
    if body := operation.get("requestBody"):
        if media := body["content"].get("application/json"):
            yield f"body{'' if body.get('required') else '?'}: {_type(media['schema'], sent=True)};"
        else:
            yield "file: Blob | ReadableStream<Uint8Array> | string;"
    yield f"reply: {_union(_replies(operation))};"


def _replies(operation: Schema) -> list[str]:
    """The types that a successful call may give."""
    types: list[str] = []
    for status, reply in operation["responses"].items():
        if not status.startswith("2"):
            continue
        if media := reply.get("content", {}).get("application/json"):
            types += (_type(option, sent=False) for option in media["schema"].get("anyOf", [media["schema"]]))
        else:
            types.append("undefined" if status == "204" else "Response")
    return types


def _declaration(name: str, schema: Schema, sent: bool) -> str:
    shape = _type(schema, sent)
    code = f"interface {_name(name)} {shape}" if "properties" in schema else f"type {_name(name)} = {shape};"
    return f"{_comment(schema)}export {code}"


def _name(component: str) -> str:
    page = re.fullmatch(r"Page_(\w+)_", component)
    return f"Page<{page[1]}>" if page else re.sub(r"\W", "", component)


def _type(schema: Schema | bool, sent: bool) -> str:
    """`sent` is true of requests, where a time may also be a `Date`."""
    match schema:
        case {"$ref": reference}:
            return _name(reference.rpartition("/")[2])
        case {"anyOf": options} | {"oneOf": options}:
            return _union([_type(option, sent) for option in options])
        case {"enum": values}:
            return _union([json.dumps(value) for value in values])
        case {"const": value}:
            return json.dumps(value)
        case {"prefixItems": items}:
            return f"[{', '.join(_type(item, sent) for item in items)}]"
        case {"type": "array"}:
            item = _type(schema.get("items", {}), sent)
            return f"({item})[]" if " | " in item else f"{item}[]"
        case {"properties": fields}:
            required = schema.get("required", [])
            return _braced("\n".join(_field(name, field, name in required, sent) for name, field in fields.items()))
        case {"type": "object", "propertyNames": {"enum": _} as names}:
            return f"Partial<Record<{_type(names, sent)}, {_type(schema.get('additionalProperties', {}), sent)}>>"
        case {"type": "object"}:
            return f"Record<string, {_type(schema.get('additionalProperties', {}), sent)}>"
        case {"contentMediaType": "application/json"} if sent:
            return "Record<string, unknown>"  # In a query. The client writes it as JSON.
        case {"format": "date-time"} if sent:
            return "string | Date"
        case {"type": scalar}:
            return SCALARS[scalar]
    return "unknown"


def _field(name: str, schema: Schema, required: bool, sent: bool) -> str:
    key = name if name.isidentifier() else json.dumps(name)
    return f"{_comment(schema)}{key}{'' if required else '?'}: {_type(schema, sent)};"


def _comment(schema: Schema) -> str:
    text = " ".join(schema.get("description", "").split()).replace("*/", "*\\/")
    return f"/** {text} */\n" if text else ""


def _union(types: list[str]) -> str:
    return " | ".join(dict.fromkeys(types))


def _braced(lines: str) -> str:
    return "{\n  " + lines.replace("\n", "\n  ") + "\n}"
