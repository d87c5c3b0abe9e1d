from datetime import UTC, datetime

import pytest

from scrubjay_store.index.query import read_query

NOW = datetime(2025, 11, 19, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "embedded", "speakers"),
    [
        ("What is Bill's job?", "What is my job?", {"bill"}),
        ("Did Bill Ng's cat see Billie?", "Did my cat see Billie?", {"bill"}),
        ("Where does Will live?", "Where do I live?", {"will"}),
        ("What did Bill lend Will's aunt?", "What did I lend your aunt?", {"bill"}),
        ("Will Bill sell his boat?", "Will I sell my boat?", {"bill"}),
        ("Where do Bill and Will meet?", "Where do we meet?", {"bill", "will"}),
        ("when will the bill come", "when will the bill come", {"bill"}),
    ],
)
def test_a_speakers_name_reads_as_i_unless_it_may_be_a_word(text, embedded, speakers):
    query = read_query(text, {"Bill Ng", "Will"}, NOW)
    assert (query.text, query.speakers) == (embedded, speakers)


@pytest.mark.parametrize(
    ("text", "about_the_past"),
    [
        ("Where did I park?", True),
        ("What was my old address?", True),
        ("Have I ever been to Peru?", True),
        ("Which books has Ines finished?", True),
        ("my mood last week", True),
        ("Can I have a beer?", False),
        ("Do I have a dog?", False),
        ("I was wondering where to eat", False),
        ("What do I have to buy next week?", False),
        ("What should I eat before a run?", False),
    ],
)
def test_a_question_about_the_past(text, about_the_past):
    assert ("history" in read_query(text, (), NOW).asks) == about_the_past
