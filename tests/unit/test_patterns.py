import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
POSSESSIVE_GROUP = re.compile(r"\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_group_is_repeated_possessively():
    """Before 3.11.5, as in Debian 12, Python matches `(?:…)*+` wrongly, or for ever. `(?>(?:…)*)` means the same."""
    folders = (ROOT / "scrubjay", ROOT / "services")
    files = [path for folder in folders for suffix in ("py", "toml") for path in folder.rglob(f"*.{suffix}")]
    assert files
    assert [path.name for path in files if POSSESSIVE_GROUP.search(path.read_text(encoding="utf-8"))] == []
