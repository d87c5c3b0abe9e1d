"""Files and folders that only their owner may read."""

import secrets
import tempfile
from pathlib import Path


def folder(path: Path) -> Path:
    path.mkdir(exist_ok=True)
    path.chmod(0o700)  # Each time, because a copied home may have lost its modes.
    return path


def write(path: Path, text: str) -> Path:
    """Replace the file in one step, so that a reader never sees half of it."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
        draft.write(text)
    return Path(draft.name).replace(path)


def secret(path: Path) -> str:
    """The secret in `path`, generated on first use. It is hexadecimal, to suit URLs and MongoDB's key file."""
    kept = path.read_text().strip() if path.exists() else ""
    value = kept or secrets.token_hex(24)
    write(path, f"{value}\n")  # Written each time, to restore its file mode.
    return value
