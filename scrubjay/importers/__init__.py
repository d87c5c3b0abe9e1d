"""Reads other systems' files. `files` yields records, `formats` makes items of them, and `loader` sends those."""

from scrubjay.importers.files import as_utf8
from scrubjay.importers.items import Skip, Unreadable
from scrubjay.importers.loader import Report, import_file

__all__ = ["Report", "Skip", "Unreadable", "as_utf8", "import_file"]
