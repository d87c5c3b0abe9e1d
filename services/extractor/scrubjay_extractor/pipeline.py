"""Text in, candidates out. Each step uses only those above it.

text/        words, word lists, and the keys by which they are compared
reading/     chooses the sentences that are worth parsing, and fills in what chat leaves out
parsing/     tags and parses them
grammar/     cuts them into self-contained clauses
claims/      gives each clause its meaning, and the position by which the store compares it
rules/       say what kind of memory it is
guards.py    drops what is not whole, real or clear by itself
graph/       finds its entities and relations
proposals/   puts these together as candidates, retractions and remarks
"""

from collections.abc import Sequence
from pathlib import Path

from scrubjay.candidates import Extraction, Turn
from scrubjay_extractor.parsing.parser import Parser
from scrubjay_extractor.parsing.shared import SharedParser
from scrubjay_extractor.proposals.actions import actions_of
from scrubjay_extractor.proposals.extraction import extraction_of
from scrubjay_extractor.proposals.verbatim import verbatim_extraction
from scrubjay_extractor.reading.envelope import unwrapped
from scrubjay_extractor.reading.reader import Reading, read


class Extractor:
    """Several threads may call it at once, so no step but the parser may keep state between calls."""

    def __init__(self, model: Path) -> None:
        parser = Parser(model)
        self._parser, self._dictionary = SharedParser(parser), parser.dictionary

    def extract(self, turns: Sequence[Turn]) -> list[Extraction]:
        turns = [unwrapped(turn, self._dictionary.is_common) for turn in turns]
        readings = [read(turn) for turn in turns]
        self._parser.parse([sentence.words for reading in readings for sentence in reading.sentences])
        return [_proposed(turn, reading) for turn, reading in zip(turns, readings, strict=True)]


def _proposed(turn: Turn, reading: Reading) -> Extraction:
    if turn.by_assistant:
        return actions_of(turn)
    return verbatim_extraction(turn, reading.sentences) if turn.verbatim else extraction_of(turn, reading)
