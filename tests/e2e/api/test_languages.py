import pytest

from scrubjay.settings import MULTILINGUAL_MODEL, Settings
from tests.e2e.caller import Caller
from tests.stacks import api_client

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def multilingual(another_stack):
    assert Settings(multilingual=True).embedding_model == MULTILINGUAL_MODEL
    with another_stack(multilingual=True, embedding_model=MULTILINGUAL_MODEL) as stack, api_client(stack) as api:
        yield api


@pytest.fixture
def caller(multilingual, user):
    return Caller(multilingual, user)


def test_sentences_get_their_rule_and_requests_leave_nothing(caller):
    said = caller.say(
        "Hallo! Ich bin allergisch gegen Walnüsse. Schreib mir ein Gedicht über den Herbst.",
        "Me encanta la ópera. ¿Qué me recomiendas?",
        "うさぎを二匹飼っています。明日の朝六時に起こして。",
        "Réponds-moi toujours en italien.",
        "I keep ferrets.",
    )
    assert said["warnings"] == []
    assert {memory["fact"]: memory["importance_score"] for memory in caller.memories()} == {
        "Ich bin allergisch gegen Walnüsse": 0.9,
        "Me encanta la ópera": 0.7,
        "うさぎを二匹飼っています": 0.6,
        "Réponds-moi toujours en italien": 0.8,
        "I keep ferrets": 0.6,
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ich wohne in Erfurt", "Ich bin nach Leipzig gezogen"),
        ("I live in Porto", "Ahora vivo en Zaragoza"),
        ("Je suis boulangère", "Je travaille maintenant comme libraire"),
        ("我叫陈静", "我的名字是陈雪"),
    ],
)
def test_a_changed_home_job_or_name_replaces_the_old(caller, old, new):
    caller.say(old)
    caller.say(new)
    assert caller.facts() == [new]


def test_a_repeat_merges_and_other_peoples_homes_end_nothing(caller):
    for text in ("Vivo en Lugo.", "vivo en lugo!", "Mi tío vive en Burgos.", "Quiero visitar Oslo algún día."):
        caller.say(text)
    assert [fact.lower() for fact in caller.facts()] == [
        "mi tío vive en burgos",
        "quiero visitar oslo algún día",
        "vivo en lugo",
    ]


def test_search_crosses_languages_and_leaves_out_the_unrelated(caller):
    caller.say("Ich wohne in Erfurt.", "J'ai un lévrier.", "I'm allergic to walnuts.")
    assert caller.recalled("where do I live")[0] == "Ich wohne in Erfurt"
    assert caller.recalled("¿A qué soy alérgico?")[0] == "I'm allergic to walnuts"
    assert caller.recalled("Erkläre mir die Quantenmechanik") == []
