from datetime import UTC, datetime

import pytest

from scrubjay_store.index.query import is_small_talk, read_query

NOW = datetime(2025, 11, 19, tzinfo=UTC)


@pytest.mark.parametrize("text", ["", "👍", "Good evening!", "thanks so much", "how are you today?"])
def test_small_talk(text):
    assert is_small_talk(text)


@pytest.mark.parametrize("text", ["who am I", "what did I do today", "good wine", "friend", "你好吗 成都"])
def test_not_small_talk(text):
    assert not is_small_talk(text)


@pytest.mark.parametrize(
    ("text", "embedded", "speakers"),
    [
        ("What is Bill's job?", "What is my job?", {"bill"}),
        ("Did Bill Ng's cat see Billie?", "Did my cat see Billie?", {"bill"}),
        ("Where does Will live?", "Where does I live?", {"will"}),
        ("when will the bill come", "when will the bill come", {"bill"}),
    ],
)
def test_a_speakers_name_reads_as_i_unless_it_may_be_a_word(text, embedded, speakers):
    query = read_query(text, {"Bill Ng", "Will"}, NOW)
    assert (query.text, query.speakers) == (embedded, speakers)
