"""Writes the pages beside it, and the TypeScript client's types, from the code: `python docs/reference/generate.py`."""

import json
import runpy
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

import typer.main

from scrubjay.cli.app import app
from scrubjay.settings import Settings
from scrubjay_gateway.app import create_app

TYPESCRIPT = Path(__file__).parents[2] / "clients/typescript"
NOTICE = "<!-- Generated from the code by docs/reference/generate.py. -->"
BOUNDS = {
    "minimum": "≥ {}",
    "exclusiveMinimum": "> {}",
    "maximum": "≤ {}",
    "maxLength": "≤ {} characters",
    "maxItems": "≤ {} items",
}

Schema = dict[str, Any]


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) + " |" for row in lines
    )


def settings_page() -> Iterator[str]:
    yield "# Settings"
    yield "Every setting is an environment variable. An empty one counts as not set."
    properties = Settings.model_json_schema()["properties"]
    rows = (
        [f"`SCRUBJAY_{name.upper()}`", _default(field), field.get("description", "")]
        for name, field in properties.items()
    )
    yield table(["Variable", "Default", "Meaning"], rows)


def cli_page() -> Iterator[str]:
    yield "# Commands"
    yield "[The command line](../client.md#the-command-line) explains output and exit codes."
    yield from _commands("scrubjay", typer.main.get_command(app))


def _commands(name: str, command: Any) -> Iterator[str]:
    for child_name, child in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {child_name}", child)
    if hasattr(command, "commands"):
        return
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    usage = [_spelling(param) if param.required else f"[{_spelling(param)}]" for param in arguments]
    yield f"## `{' '.join([name, *usage])}`"
    yield command.help
    yield table(["Parameter", "Default", "Meaning"], map(_parameter, command.params))


def _spelling(param: Any) -> str:
    if param.param_type_name == "argument":
        return str(param.metavar or param.name.upper())
    names = ", ".join([*param.opts, *param.secondary_opts])
    choices = [choice for choice in get_args(param.type_descriptor.annotation) if isinstance(choice, str)]
    value = "|".join(choices) or param.metavar or param.name.upper()
    return names if param.is_flag else f"{names} {value}"


def _parameter(param: Any) -> list[str]:
    default = param.opts[0] if param.default is True else param.default
    shown = "required" if param.required else f"`{default}`" if default else ""
    return [f"`{_spelling(param)}`", shown, (param.help or "") + (f" Also `{param.envvar}`." if param.envvar else "")]


def api_page(document: Schema) -> Iterator[str]:
    yield "# HTTP API"
    yield "A running gateway serves this at `/docs`, and as OpenAPI at `/openapi.json`."
    yield document["info"].get("description", "")
    sections: dict[str, list[str]] = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            sections.setdefault(operation.get("tags", ["Other"])[0], []).extend(_operation(method, path, operation))
    for tag, blocks in sections.items():
        yield from (f"## {tag}", *blocks)
    yield "## Objects"
    for name, schema in document["components"]["schemas"].items():
        yield from (f"### {name}", schema.get("description", ""))
        fields = schema.get("properties", {})
        yield _fields((field, fields[field], field in schema.get("required", [])) for field in fields) or _type(schema)


def _operation(method: str, path: str, operation: Schema) -> Iterator[str]:
    yield f"### `{method.upper()} {path}`"
    yield operation.get("description") or operation.get("summary", "")
    if "requestBody" in operation:
        yield f"Body: {_content(operation['requestBody'])}"
    yield _fields((p["name"], p["schema"], p.get("required", False)) for p in operation.get("parameters", []))
    replies = [
        f"{status} {_content(reply)}".strip() for status, reply in operation["responses"].items() if status < "3"
    ]
    yield f"Returns {'; '.join(replies)}."


def _content(holder: Schema) -> str:
    contents = holder.get("content", {}).items()
    return " or ".join(
        _type(media.get("schema", {})) if kind == "application/json" else f"`{kind}`" for kind, media in contents
    )


def _fields(fields: Iterable[tuple[str, Schema, bool]]) -> str:
    rows = [
        [f"`{name}`", _type(schema), "required" if required else _default(schema), schema.get("description", "")]
        for name, schema, required in fields
    ]
    return table(["Field", "Type", "Default", "Meaning"], rows) if rows else ""


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return ", ".join(f"`{value}`" for value in values)
    kind = (
        f"list of {_type(schema['items'])}" if "items" in schema else schema.get("format") or schema.get("type", "any")
    )
    bounds = [text.format(f"{schema[bound]:,.10g}") for bound, text in BOUNDS.items() if bound in schema]
    return f"{kind} ({', '.join(bounds)})" if bounds else kind


def _default(schema: Schema) -> str:
    return "" if schema.get("default") is None else f"`{json.dumps(schema['default']).strip(chr(34))}`"


def pages() -> dict[Path, str]:
    document = create_app().openapi()
    typescript_schema = runpy.run_path(str(TYPESCRIPT / "generate.py"))["typescript_schema"]
    blocks = {"api.md": api_page(document), "cli.md": cli_page(), "settings.md": settings_page()}
    return {
        Path(__file__).with_name(name): "\n\n".join(filter(None, [NOTICE, *page])) + "\n"
        for name, page in blocks.items()
    } | {TYPESCRIPT / "src/schema.ts": typescript_schema(document)}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
