import base64
import json
import random
import re
import string
import tomllib
from pathlib import Path

import pytest

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction import redact, redact_metadata, redact_repeats, redact_turns

WORDINGS = tomllib.loads(Path(__file__).with_name("redaction_wordings.toml").read_text(encoding="utf-8"))


def typed(marked):
    return re.sub("[⟦⟧]", "", marked)


def expected(marked):
    return re.sub("⟦.*?⟧", REDACTED, marked)


def noise(length, alphabet=string.ascii_letters + string.digits):
    """Tokens are built here so that no secret scanner finds one in the repository."""
    return "".join(random.Random(length).choices(alphabet, k=length))


@pytest.mark.parametrize("marked", WORDINGS["secrets"])
def test_a_secret_goes_and_the_rest_stays(marked):
    assert redact(typed(marked)) == expected(marked)
    assert redact(expected(marked)) == expected(marked)


@pytest.mark.parametrize("text", WORDINGS["talk"])
def test_talk_about_secrets_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(("previous", "marked"), WORDINGS["answers"])
def test_a_turn_is_read_with_the_one_before(previous, marked):
    assert redact(typed(marked), previous) == expected(marked)


@pytest.mark.parametrize(
    "token",
    [
        "AKIA" + noise(16, string.ascii_uppercase),
        "ghp_" + noise(36),
        "github_pat_" + noise(22) + "_" + noise(59),
        "glpat-" + noise(20),
        "sk-" + noise(48),
        "sk-proj-" + noise(900),
        "sk-ant-api03-" + noise(93),
        "sk_test_" + noise(24),
        "xoxb-" + noise(12, string.digits) + "-" + noise(24),
        "AIza" + noise(35),
        "hf_" + noise(34, string.ascii_letters),
        "SG." + noise(22) + "." + noise(43),
        noise(9, string.digits) + ":" + noise(35),
        "eyJ" + noise(30) + ".eyJ" + noise(600) + "." + noise(43),
        noise(40),
    ],
    ids=lambda token: token[:6],
)
@pytest.mark.parametrize("sentence", ["{}", "why does {} fail?", 'Client("{}").', "我用{}登录", "my token is {}."])
def test_a_token_goes_whole(token, sentence):
    if token == noise(40) and "Client" in sentence:
        sentence = '"{}",'
    assert redact(sentence.format(token)) == sentence.format(REDACTED)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\\n", " "])
@pytest.mark.parametrize("kind", ["", "RSA ", "OPENSSH "])
def test_a_private_key_goes_whole(kind, line_end):
    body = base64.encodebytes(random.Random(1).randbytes(400)).decode().split()
    begin, end = (f"-----{edge} {kind}PRIVATE KEY-----" for edge in ("BEGIN", "END"))
    assert redact(f"Mine: {line_end.join([begin, *body, end])} Is it valid?") == f"Mine: {REDACTED} Is it valid?"
    assert redact(f"Mine: {line_end.join([begin, *body[:3]])} Is it valid?") == f"Mine: {REDACTED} Is it valid?"


def test_a_secret_is_removed_from_every_later_turn():
    turns = ["my pin is ⟦4821⟧", "Noted.", "I live at 48210 Elm St", "You said ⟦4821⟧."]
    assert redact_turns([typed(turn) for turn in turns]) == [expected(turn) for turn in turns]


def test_a_plain_word_is_an_echo_only_where_it_means_the_secret():
    turns = ["my password is ⟦sunshine⟧", "⟦Sunshine⟧ is weak.", "I love sunshine", "Drop ⟦sunshine⟧ as a password."]
    assert redact_turns([typed(turn) for turn in turns]) == [expected(turn) for turn in turns]


def test_metadata_loses_its_secrets_and_keeps_its_shape():
    kept = {"sort_key": "a1", "max_tokens": 800, "has_password": True, "at": 1767225600000, "none": None}
    given = {"apiKey": "abc", "db": {"PIN": 4821, "notes": ["pw: Walnut55", 1.5]}, "paid": 4111111111111111}
    assert redact_metadata(given | kept) == kept | {
        "apiKey": REDACTED,
        "db": {"PIN": REDACTED, "notes": [f"pw: {REDACTED}", 1.5]},
        "paid": REDACTED,
    }


@pytest.mark.parametrize(
    "marked",
    [
        '{"password": {"value": "⟦Walnut55⟧", "old": [{"value": "⟦tulip⟧"}], "set": true}}',
        '{"secrets": [{"value": "⟦tulip⟧"}], "credentials": {"db": "⟦tulip⟧"}, "apiKeys": ["⟦tulip⟧"]}',
        '{"headers": {"Authorization": "⟦Digest tulip⟧", "X-Api-Key": "⟦tulip⟧", "Accept": "text/html"}}',
        '{"HTTP_COOKIE": "⟦sid=tulip⟧", "set-cookie": ["⟦sid=tulip⟧"], "cookies": {"sid": "⟦tulip⟧"}}',
        '{"sent": [["accept", "text/html"], ["proxy-authorization", "⟦tulip⟧"]]}',
        '{"rawHeaders": ["Host", "example.org", "Cookie", "⟦sid=tulip⟧"]}',
        '{"har": [{"name": "X-Functions-Key", "value": "⟦tulip⟧"}, {"name": "Host", "value": "example.org"}]}',
        '{"passport_no": "⟦710244918⟧", "taxId": "⟦12-3456789⟧", "passport": "Irish", "order_no": "710244918"}',
        '{"env": [{"Key": "DB_PASSWORD", "Value": "⟦tulip⟧"}]}',
        '{"raw": "GET / HTTP/1.1\\r\\nauthorization: ⟦tulip⟧\\r\\nCookie: ⟦a=tulip; b=rose⟧\\r\\nHost: here"}',
        "{\"command\": \"curl -H 'Cookie: ⟦a=tulip; b=rose⟧' -H 'Authorization: Token ⟦tulip123⟧' localhost\"}",
        '{"tags": ["password", "reset"], "author": "Ana", "favourite_cookie": "oat", "tokens": {"prompt": 5}}',
    ],
)
def test_credentials_go_from_metadata_in_any_form(marked):
    assert redact_metadata(json.loads(typed(marked))) == json.loads(expected(marked))


@pytest.mark.parametrize(
    "marked",
    [
        "Hmm, ⟦Walnut55⟧ did not work on my RTX4090.",
        "I tried ⟦4821⟧ twice.",
        "My rent is 1200 now.",
        "So ⟦blue horse staple⟧ it is.",
    ],
)
def test_an_earlier_requests_secret_is_known_by_its_length_or_its_words(marked):
    assert redact_repeats([typed(marked)], ["blue horse staple"], [8], [4]) == [expected(marked)]


@pytest.mark.parametrize(
    "filler",
    [
        "ssn 123456 ",
        "GB82 ",
        "a",
        "key=",
        "pw" + "." * 200,
        "1 ",
        "eyJ",
        "sk-",
        "://a:",
        '"',
        "password ",
        "BEGIN PRIVATE KEY ",
        "İ",
    ],
)
def test_a_long_hostile_message_is_read_to_its_end(filler):
    assert redact(filler * (99_000 // len(filler)) + ". My PIN is 4821").endswith(f"My PIN is {REDACTED}")
