from datetime import UTC, datetime

import pytest

from scrubjay_store.index.query import read_query

NOW = datetime(2025, 11, 19, tzinfo=UTC)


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
