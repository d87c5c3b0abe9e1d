"""Secrets in metadata, which a field's name gives away as often as its text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction import identity_numbers
from scrubjay_gateway.redaction.labels import find_labels

# Names that hold credentials in a request or a configuration, and are no label of a secret in a sentence.
_CREDENTIALS = re.compile(
    r"""(?ix) (?:.*[^a-z]|proxy)? (?: authorization | authentication | auth | credentials? | creds | jwt )
    | (?:http_|set[-_]?|req(?:uest)?[-_.]?|session[-_]?|auth[-_]?)? cookies? (?:[-_]?(?:jar|header))?
    | (?:http_)? x[-_] .* (?:key|signature|session|assertion)
    | .* (?:secrets|(?:api|access|private|secret|signing).?keys|(?:access|auth|refresh|session).?tokens)"""
)
_HEADER_LINE = re.compile(r"(?m)^([<> \t]{0,8}([\w-]{1,60}):[ \t]{0,8})\S[^\r\n]*")
_NAME_FIELDS = frozenset({"name", "key", "header", "field", "k"})
_VALUE_FIELDS = frozenset({"value", "values", "val", "v"})
_AUTHORIZATION = (["Authorization"], ["authorization"])
_LONGEST_NAME = 100


@dataclass(frozen=True)
class MetadataRedactor:
    redact_text: Callable[[str], str]

    def fields(self, fields: dict[str, Any], *, secret: bool = False, in_headers: bool = False) -> dict[str, Any]:
        # In {"name": "Cookie", "value": …} the name is a value itself.
        is_record = any(key.lower() in _NAME_FIELDS and _names_secret(value) for key, value in fields.items())
        return {
            self.redact_text(key): self._value(
                value,
                secret=secret or _names_secret(key) or (is_record and key.lower() in _VALUE_FIELDS),
                in_headers=in_headers or "header" in key.lower(),
            )
            for key, value in fields.items()
        }

    def _value(self, value: Any, *, secret: bool, in_headers: bool) -> Any:
        if isinstance(value, dict):
            return self.fields(value, secret=secret, in_headers=in_headers)
        if isinstance(value, list):
            return self._items(
                value, secret=secret, in_headers=in_headers, paired=in_headers or value[:1] in _AUTHORIZATION
            )
        if value is None or isinstance(value, bool) or value == "":
            return value
        if secret:
            return REDACTED
        if isinstance(value, float):
            return value
        text = self.redact_text(_HEADER_LINE.sub(_without_credentials, str(value)))
        return value if text == str(value) else text

    def _items(self, items: list[Any], *, secret: bool, in_headers: bool, paired: bool) -> list[Any]:
        """If they are `paired`, names and values take turns. A list of tags may well begin with "password"."""
        redacted = []
        for place, item in enumerate(items):
            hidden = secret or (paired and place % 2 == 1 and _names_secret(items[place - 1]))
            if isinstance(item, list):
                redacted.append(self._items(item, secret=hidden, in_headers=in_headers, paired=len(item) == 2))
            else:
                redacted.append(self._value(item, secret=hidden, in_headers=in_headers))
        return redacted


def _names_secret(name: object) -> bool:
    """Whether a field's name alone says that it holds a secret: `db_password` does, `sort_key` does not."""
    name = name[-_LONGEST_NAME:] if isinstance(name, str) else ""
    ending = (label for label in find_labels(name) if label.end == len(name) and label.kind not in ("login", "access"))
    is_label = any(name[label.start :].lower() not in ("key", "pass") for label in ending)
    return bool(is_label or _CREDENTIALS.fullmatch(name) or identity_numbers.names_one(name))


def _without_credentials(line: re.Match[str]) -> str:
    return line[1] + REDACTED if _names_secret(line[2]) else line[0]
