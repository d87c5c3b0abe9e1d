"""Lets several threads use the one parser, which keeps state and is too large to load for each."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from scrubjay_extractor.parsing.parser import Parser
from scrubjay_extractor.text.words import Word

SLICE_WORDS = 500
"""What another caller may have to wait for: some hundredths of a second."""


class SharedParser:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        # Unlike a lock, its queue serves callers in the order in which they came.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="parse")

    def parse(self, sentences: Sequence[list[Word]]) -> None:
        start = words = 0
        for end, sentence in enumerate(sentences, 1):
            words += len(sentence)
            if words >= SLICE_WORDS or end == len(sentences):
                self._thread.submit(self._parser.parse, sentences[start:end]).result()
                start, words = end, 0
