"""One user's memories or messages, a row each, laid out for scanning."""

from collections import Counter
from collections.abc import Hashable, Iterable
from datetime import date
from hashlib import blake2b

import numpy as np
from numpy.typing import DTypeLike

from scrubjay.english.dates import periods
from scrubjay.english.periods import Period
from scrubjay.english.words import stems
from scrubjay_store.domain.records import Audience, Memory, Message
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.columns import Columns, Floats, Mask, Numbers, Rows
from scrubjay_store.index.labels import Labels
from scrubjay_store.index.packing import Part, dump_all, pack, restore_all, unpack
from scrubjay_store.index.postings import Postings
from scrubjay_store.index.speakers import called
from scrubjay_store.index.traits import TRAITS, traits
from scrubjay_store.index.vectors import Vectors

_BYTES_A_ROW = 250
_SAMPLE_CHARACTERS = 800
"""Traits and dates are read from this much of a text."""


class Table:
    """Row 0 stands for none. A dropped row keeps its place, with no audience, until the index is built anew."""

    def __init__(self, model: str, **own_columns: DTypeLike) -> None:
        whole_numbers = ("audience", "voice", "fingerprint", "speaker", "vector", "day", "about_first", "about_last")
        self.columns = Columns(
            **dict.fromkeys(whole_numbers, np.intp), length=np.float32, moment=np.float64, **TRAITS, **own_columns
        )
        self.columns.add()
        self.keys = [""]
        self.rows: dict[str, int] = {}
        self.wordings = [""]
        """Each row's stems in order, between spaces."""
        self.postings = Postings()
        self._labels = Labels()
        self._names = Numbers[str]()
        self._model = model
        self._vectors = Vectors()
        self._audiences = Numbers[Audience]()
        self._voices = Numbers[tuple[Audience, str]]()
        """Each speaker's name as it was given, for each audience."""
        self._rows_by_voice = Counter[int]()
        self._wording_bytes = 0

    def _index(self, record: Memory | Message, text: str, day: date, keywords: str = "") -> int:
        """Most puts change a status or a count, and keep their row."""
        embedding = record.embedding if record.embedding and record.embedding.model == self._model else None
        audience, speaker = record.origin.audience, record.origin.speaker or ""
        indexed = pack(audience, speaker, text, day, keywords, embedding)
        fingerprint = int.from_bytes(blake2b(indexed, digest_size=7).digest())
        if (row := self.rows.get(record.key)) and self.columns["fingerprint"][row] == fingerprint:
            return row
        self.drop(record.key)
        row = self.rows[record.key] = self.columns.add()
        self.keys.append(record.key)
        voice = self._voices[audience, speaker]
        self._rows_by_voice[voice] += 1

        terms = stems(text)
        self.postings.add(row, [*terms, *set(stems(keywords)).difference(terms)] if keywords else terms)
        self.wordings.append(f" {' '.join(terms)} ")
        self._wording_bytes += len(self.wordings[row])
        sample = text[:_SAMPLE_CHARACTERS]
        about, _ = next(periods(sample.lower(), day), (Period(day.toordinal(), day.toordinal()), ""))
        self.columns.set(
            row,
            audience=self._audiences[audience],
            voice=voice,
            fingerprint=fingerprint,
            speaker=self._names[called(speaker)],
            vector=self._vectors.add(row, embedding) if embedding else 0,
            day=day.toordinal(),
            about_first=about.first,
            about_last=about.last,
            length=len(terms),
            **traits(sample),
        )
        return row

    def drop(self, key: str) -> None:
        if row := self.rows.pop(key, 0):
            self._rows_by_voice[self.columns["voice"][row]] -= 1
            self.columns.set(row, audience=0)
            self.wordings[row] = ""

    def _audiences_of(self, viewer: Viewer) -> list[Audience]:
        if viewer.all_scopes:
            return list(self._audiences)
        return [audience for audience in viewer.audiences if audience in self._audiences]

    def visible(self, viewer: Viewer) -> Mask:
        seen = np.zeros(len(self._audiences) + 1, bool)
        seen[[self._audiences[audience] for audience in self._audiences_of(viewer)]] = True
        return seen[self.columns["audience"]]

    def labelled(self, *label: Hashable) -> Mask:
        return self._labels.mask(label, self.columns.length)

    def speakers_for(self, viewer: Viewer) -> set[str]:
        seen = set(self._audiences_of(viewer))
        heard = (voice for voice, number in self._voices.items() if self._rows_by_voice[number])
        return {name for audience, name in heard if name and audience in seen}

    def of_speakers(self, names: Iterable[str]) -> Mask:
        return self._among(names)[self.columns["speaker"]]

    def _among(self, names: Iterable[str]) -> Mask:
        named = np.zeros(len(self._names) + 1, bool)
        named[[self._names.get(name, 0) for name in names]] = True
        return named

    def cosines(self, vector: Floats) -> Floats:
        return self._vectors.best_cosines(vector, self.columns.length)

    def vectors_at(self, rows: Rows) -> Floats:
        """Each row's first vector, or zeros."""
        return self._vectors.at(self.columns["vector"][rows])

    def dump(self) -> bytes:
        numbered = list(self._names), list(self._audiences), list(self._voices)
        return pack(dump_all(self._parts()), self.keys, self.wordings, *numbered)

    def restore(self, data: memoryview) -> None:
        shape = tuple[memoryview, list[str], list[str], list[str], list[Audience], list[tuple[Audience, str]]]
        parts, self.keys, self.wordings, names, audiences, voices = unpack(data, type=shape)
        restore_all(self._parts(), parts)
        self._names.restore(names)
        self._audiences.restore(audiences)
        self._voices.restore(voices)
        held = np.flatnonzero(self.columns["audience"])
        self.rows = {self.keys[row]: row for row in held.tolist()}
        self._rows_by_voice = Counter(self.columns["voice"][held].tolist())
        self._wording_bytes = sum(map(len, self.wordings))

    def _parts(self) -> list[Part]:
        return [self.columns, self.postings, self._labels, self._vectors]

    @property
    def nbytes(self) -> int:
        held = self.columns.nbytes + self.postings.nbytes + self._labels.nbytes + self._vectors.nbytes
        return held + self._wording_bytes + _BYTES_A_ROW * self.columns.length
