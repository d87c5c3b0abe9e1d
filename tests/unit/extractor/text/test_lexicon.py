from pathlib import Path

import pytest

import scrubjay_extractor
from scrubjay_extractor.text.lexicon import Phrases, data


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("no", 1),
        ("no thanks", 1),
        ("no more tea", 2),
        ("not any more", 3),
        ("not any", 0),
        ("", 0),
    ],
)
def test_the_longest_phrase_wins(text, length):
    assert Phrases(["no more?", "not any_more"]).at(text.split()) == length


@pytest.mark.parametrize("file", ["words", "phrases"])
def test_every_list_is_read(file):
    source = "".join(path.read_text() for path in Path(scrubjay_extractor.__file__).parent.rglob("*.py"))
    named_by_predicates = {entry.get("is_a") for entry in data("predicates").values()}
    assert [name for name in data(file) if f'"{name}"' not in source and name not in named_by_predicates] == []
