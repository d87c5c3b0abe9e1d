import pytest

from scrubjay.context_block import strip_blocks, wrap

STABLE, DYNAMIC = wrap("profile", "- a"), wrap("recall", "- b")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{STABLE}{DYNAMIC}Hello", "Hello"),
        (f"Hello\n{DYNAMIC}".replace("\n", "\r\n"), "Hello"),
        (f"One {STABLE}two", "One \ntwo"),
        (f"What is <scrubjay-recall> for? {DYNAMIC}", "What is <scrubjay-recall> for?"),
        (" </scrubjay-profile> alone ", " </scrubjay-profile> alone "),
    ],
)
def test_only_whole_parts_are_removed(text, expected):
    assert strip_blocks(text) == expected
