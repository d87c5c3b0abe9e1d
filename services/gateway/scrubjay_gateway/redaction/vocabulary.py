"""The lists in data/."""

import tomllib
from importlib.resources import files
from typing import Any


def data(name: str) -> dict[str, Any]:
    return tomllib.loads((files("scrubjay_gateway.redaction") / "data" / f"{name}.toml").read_text(encoding="utf-8"))


WORDS = {name: frozenset(text.split()) for name, text in data("words").items()}
WORDS["links"] |= WORDS["assignments"] | WORDS["copulas"]
WORDS["continuations"] |= WORDS["links"] | WORDS["fillers"]
WORDS["lead_ins"] |= WORDS["links"] | (WORDS["fillers"] - {"like"})
WORDS["descriptions"] |= WORDS["compounds"] | WORDS["function_words"]
WORDS["products"] |= WORDS["names"]
