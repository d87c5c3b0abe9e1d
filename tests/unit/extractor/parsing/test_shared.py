from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from scrubjay.candidates import Turn
from scrubjay_extractor.parsing import shared


def test_every_sentence_is_parsed_once_in_slices(monkeypatch):
    class Recorder(list):
        parse = list.append

    monkeypatch.setattr(shared, "SLICE_WORDS", 4)
    shared.SharedParser(slices := Recorder()).parse(["ab", "cd", "efghi", "j", "k"])
    assert slices == [["ab", "cd"], ["efghi"], ["j", "k"]]


def test_threads_that_share_the_extractor_get_what_each_would_alone(extractor, monkeypatch):
    texts = [" ".join(f"I own {n + k} {thing}." for k in range(20)) for n, thing in enumerate(["goats", "kayaks"] * 3)]
    turns = [[Turn(text=text, said_at=datetime(2025, 1, 1, tzinfo=UTC))] for text in texts]
    alone = list(map(extractor.extract, turns))
    monkeypatch.setattr(shared, "SLICE_WORDS", 10)
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(extractor.extract, turns)) == alone
    assert all(found.candidates for [found] in alone)
