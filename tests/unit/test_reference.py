from docs.reference.generate import pages


def test_the_reference_pages_match_the_code():
    stale = [path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run: python docs/reference/generate.py"
