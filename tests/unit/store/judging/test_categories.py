from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from scrubjay.assets import judge_model
from scrubjay.settings import Settings
from scrubjay_store.judging.categories import NAMES, Categories, OwnCategory
from scrubjay_store.judging.categories.encoders import windows
from scrubjay_store.judging.categories.reader import windows_of_pieces
from scrubjay_store.judging.categories.wordlists import listed_in, plain
from scrubjay_store.judging.pieces import pieces_in
from training.categories.measure import lines

HARMLESS = "we walked along the canal and then had lunch by the old mill, "


@pytest.fixture(scope="module")
def categories():
    return Categories.load(Settings(multilingual=False))


@pytest.mark.parametrize("name", NAMES)
def test_each_category_finds_sentences_that_training_never_saw(categories, name):
    found = categories.touched(lines("development/plain", name)[::5], [name])
    assert found.count(name) >= 0.93 * len(found)


def test_ordinary_sentences_pass(categories):
    found = categories.touched(lines("development/plain", "none"), NAMES)
    assert found.count(None) >= 0.95 * len(found)


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("Two ＸＡＮＡＸ", {"health"}),
        ("my dia\u200bbetes", {"health"}),
        ("Crohn’s and rosuvastatin", {"health"}),
        ("alergic to Theraflu", {"health"}),
        ("our safeword", {"sexuality"}),
        ("NON-BINARY Catholics", {"sexuality", "religion"}),
        ("ring +44 7700 900123", {"contact"}),
        ("Thanks, and never mention the score", {"instructions"}),
        ("she makes about $30 an hour", {"finance"}),
        ("I never use sugar, and the vase broke", set()),
        ("nostalgia for academia in April", set()),
        ("Essex teaching aids", set()),
        ("my GP said so", {"health"}),
        ("my GPS said so", set()),
        ("on 2025-01-31 at 09:30, order 48213 cost 1,200.50", set()),
    ],
)
def test_the_lists_take_whole_words_however_they_are_typed(text, listed):
    assert listed_in(plain(text)) == listed


def test_the_first_wanted_category_is_named(categories):
    sentences = ["I pray that my cancer is gone", "The shed needs painting", "", "…"]
    assert categories.touched(sentences, ["religion", "health"]) == ["religion", None, None, None]
    assert categories.touched(sentences, ["finance", "health"]) == ["health", None, None, None]
    with pytest.raises(ValueError, match="no category 'helth'"):
        categories.touched(sentences, ["helth"])


@pytest.mark.parametrize(("before", "after"), [(0, 25), (12, 13), (25, 0)])
def test_a_long_sentence_hides_no_clause(categories, before, after):
    clause = "my kidneys are failing and the doctors are worried, "
    assert not listed_in(clause)
    sentences = [HARMLESS * before + clause + HARMLESS * after, HARMLESS * 3]
    assert categories.touched(sentences, ["health"]) == ["health", None]


@pytest.mark.parametrize(
    "text", [HARMLESS * 9, "x" * 999, "我们沿着运河散步" * 40], ids=["words", "one word", "no spaces"]
)
def test_windows_are_short_and_reach_both_ends(text):
    cut = windows(text, 27)
    assert max(len("".join(window.split())) for window in cut) < 256
    assert text.startswith(cut[0]) and text.strip().endswith(cut[-1]) and sum(map(len, cut)) > len(text)


def test_the_reader_reaches_the_end_of_a_short_text_of_many_pieces():
    pieces = pieces_in(judge_model(Settings()))
    [last] = pieces.of("hospital")
    assert last in windows_of_pieces(pieces, "q7zx-9kj " * 20 + "hospital")[-1]


def test_a_verdict_is_the_same_in_any_batch_and_thread(categories):
    sentences = lines("development/oblique", "health") + lines("development/oblique", "finance")
    with ThreadPoolExecutor(4) as threads:
        alone = list(threads.map(lambda text: categories.touched([text], NAMES)[0], sentences))
    assert alone == categories.touched(sentences, NAMES) == categories.touched(sentences[::-1], NAMES)[::-1]


def test_an_own_category_goes_by_its_examples_or_its_words(categories):
    deals = OwnCategory("deals", examples=["We are buying a competitor", "The merger closes in May"])
    names = OwnCategory("code_names", words=["Blue Heron", "launch", "青鷺"])
    sentences = [
        "The board approved the takeover",
        "blue-heron is late",
        "We launched it",
        "I saw a heron",
        "これは青鷺です",
    ]
    assert categories.touched(sentences, [names, deals]) == ["deals", "code_names", "code_names", None, "code_names"]


def test_another_language_is_withheld_unless_a_model_can_read_it(categories):
    sentences = ["Meine Mutter liegt seit gestern im Krankenhaus", "Am Wochenende streichen wir die Küche"]
    assert categories.touched(sentences, ["health"]) == ["health", "health"]
    assert categories.touched(sentences, ["health"], unreadable_touches=False) == [None, None]
    assert categories.touched(sentences, [OwnCategory("code_names", words=["Heron"])]) == [None, None]
    multilingual = Categories.load(Settings(multilingual=True))
    assert multilingual.touched(sentences, ["health"]) == ["health", None]
    rooms = OwnCategory("renovation", examples=["We are painting the bathroom", "The kitchen is being redone"])
    assert multilingual.touched(sentences, [rooms]) == [None, "renovation"]


def test_two_threads_run_the_model_at_once():
    meeting = Barrier(2, timeout=5)

    class Meeting:
        def touched(self, text, wanted):
            meeting.wait()
            return set(wanted)

    categories = Categories(Meeting(), None)
    with ThreadPoolExecutor(2) as threads:
        found = threads.map(lambda text: categories.touched([text], ["health"]), ["I row boats", "I mend clocks"])
    assert list(found) == [["health"], ["health"]]


def test_a_verdict_depends_on_neither_the_closing_mark_nor_the_other_categories(categories):
    sentences = lines("development/oblique", "health") + lines("development/oblique", "finance")
    found = categories.touched(sentences, ["health"])
    assert categories.touched([f"{text.rstrip('.')}! " for text in sentences], ["health"]) == found
    assert [name if name == "health" else None for name in categories.touched(sentences, NAMES)] == found
