"""Text in, candidates out: read, parse once, propose."""

from collections.abc import Sequence
from pathlib import Path

from scrubjay.candidates import Extraction, Turn
from scrubjay_extractor.parser import Parser
from scrubjay_extractor.proposals import extraction_of
from scrubjay_extractor.reading.reader import read
from scrubjay_extractor.verbatim import verbatim_extraction


class Extractor:
    """Not for two threads at once: spaCy's memory zones swap state on the shared vocabulary."""

    def __init__(self, model: Path) -> None:
        self._parser = Parser(model)

    def extract(self, turns: Sequence[Turn]) -> list[Extraction]:
        chosen = [[sentence for sentence in read(turn) if sentence.words] for turn in turns]
        self._parser.parse([sentence.words for sentences in chosen for sentence in sentences])
        return [
            (verbatim_extraction if turn.verbatim else extraction_of)(turn, sentences)
            for turn, sentences in zip(turns, chosen, strict=True)
        ]
