import pytest


@pytest.mark.parametrize(
    "text", ["Call me biased, but jazz is best", "Never saw the point", "Never too late", "Always loved the sea"]
)
def test_what_only_looks_like_an_instruction_is_none(extract, text):
    assert not [candidate for candidate in extract(text).candidates if "command" in candidate.tags]
