"""The delimiters of the context block, by which Scrubjay knows its own words when a chat sends them back."""

import re
from typing import Literal

Part = Literal["profile", "recall"]

_TAG = re.compile(r"<(/?)scrubjay-(profile|recall)>")


def wrap(part: Part, body: str) -> str:
    return f"<scrubjay-{part}>\n{body}\n</scrubjay-{part}>\n"


def strip_blocks(text: str) -> str:
    """Removes each whole part of a block. A tag without its partner is somebody's own text, and stays."""
    kept: list[str] = []
    position = 0
    opened: re.Match[str] | None = None
    for tag in _TAG.finditer(text):
        if not tag[1]:
            opened = tag
        elif opened and opened[2] == tag[2]:
            kept.append(text[position : opened.start()])
            position, opened = tag.end(), None
    return "".join([*kept, text[position:]]).strip() if kept else text
