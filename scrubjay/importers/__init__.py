"""Reads other systems' files. `files` yields records, `formats` makes items of them, and `loader` sends those."""

from scrubjay.importers.items import Hints, Skip, Unreadable
from scrubjay.importers.loader import Report, import_file
from scrubjay.importers.members import as_utf8

__all__ = ["Hints", "Report", "Skip", "Unreadable", "as_utf8", "import_file"]
