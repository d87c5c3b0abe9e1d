"""When a disk counts as full."""

import shutil
from pathlib import Path

LEAST_FREE_BYTES = 100 * 10**6
"""MongoDB stops when it can't make its next journal file, which is this large."""


def shortage(whose: str, free_bytes: float) -> str | None:
    if free_bytes >= LEAST_FREE_BYTES:
        return None
    return f"The disk of {whose} is full: {free_bytes / 10**6:.0f} MB are free."


def shortage_at(folder: Path, whose: str) -> str | None:
    return shortage(whose, shutil.disk_usage(folder).free) if folder.is_dir() else None
