import json
import zipfile
from datetime import UTC
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrubjay.importers import Skip, Unreadable, formats
from scrubjay.importers.items import Fact, Turn, pieces

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def read(tmp_path):
    def items(*records, raw=None):
        path = tmp_path / "chat.jsonl"
        path.write_bytes(raw if raw is not None else "\n".join(map(json.dumps, records)).encode())
        return list(formats.read(path))

    return items


def said(content, **fields):
    return {"role": "user", "content": content} | fields


def turns(items):
    return [item for item in items if isinstance(item, Turn)]


def spoken(items):
    return [
        (m["role"], m["content"], m["timestamp"] and f"{m['timestamp'].astimezone(UTC):%F %T}")
        for m in (turn.message for turn in turns(items))
    ]


def ids(items):
    return [(turn.request["conversation_id"], turn.message["id"]) for turn in turns(items)]


def faults(items):
    return [(item.where, item.reason) for item in items if isinstance(item, Skip) and item.fault]


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def test_chatgpt_gives_what_was_said_on_the_last_branch():
    items = list(formats.read(SAMPLES / "chatgpt.json"))
    assert spoken(items) == [
        ("user", "I live in Bergen.", "2025-03-01 09:01:00"),
        ("assistant", "Try Bryggen.", "2025-03-01 09:01:00"),
        ("user", "I love rain.", "2025-03-01 09:02:00"),
        ("user", "I keep ferrets.", "2025-06-21 18:30:00"),
    ]
    assert not faults(items)
    assert [item.where for item in items if isinstance(item, Skip)] == ["item 1 (Café plans)"] * 6


def test_chatgpt_without_a_current_node_takes_the_latest_leaf(read):
    chat = sample("chatgpt.json")[0]
    assert spoken(read(chat | {"current_node": None})) == spoken(read(chat))


def test_chatgpt_ends_at_a_cycle(read):
    chat = sample("chatgpt.json")[1]
    chat["mapping"]["only"]["parent"] = "only"
    assert len(turns(read(chat))) == 1


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"create_time": None}, "has a time"),
        ({"current_node": "gone"}, "last message is missing"),
        ({"mapping": ["odd"]}, "another type"),
        ({"is_do_not_remember": True}, "not to be remembered"),
    ],
)
def test_a_conversation_that_is_skipped_leaves_the_next(read, change, reason):
    chat = sample("chatgpt.json")[1]
    skip, turn = read(chat | change, chat)
    assert skip.where == "line 1"
    assert reason in skip.reason
    assert turn.message["content"] == "I keep ferrets."


def test_a_chatgpt_conversation_without_a_mapping_is_no_fault(read):
    assert read({"title": None, "create_time": 1740819600}) == [
        Skip("line 1", "a conversation without messages", False)
    ]


def test_claude_gives_text_blocks_and_no_attachments():
    assert spoken(formats.read(SAMPLES / "claude.json")) == [
        ("user", "I work at Fjord Foods.", "2025-03-01 09:00:05"),
        ("assistant", "Here is a draft.", "2025-03-01 09:00:09"),
        ("user", "I prefer short letters.", "2025-03-01 09:00:09"),
    ]


def test_claude_leaves_out_a_branch_that_was_edited_away(read):
    chat = sample("claude.json")[0]
    for message, parent in zip(chat["chat_messages"], ["root", "m1", "m1"], strict=True):
        message["parent_message_uuid"] = parent
    assert ids(read(chat)) == [("k1", "m1"), ("k1", "m3")]


def test_mem0_keeps_dates_and_metadata(read):
    wrapped = sample("mem0.json")
    for items in (read(wrapped), read(wrapped["results"]), read(*wrapped["results"])):
        assert all(isinstance(item, Fact) for item in items)
        assert [(i.request["fact"], i.request["timestamp"].isoformat(), i.request["metadata"]) for i in items] == [
            ("Lives in Málaga", "2025-03-01T01:00:00-08:00", {"topic": "home", "categories": ["personal_details"]}),
            ("Is vegetarian", "2025-04-15T12:00:00+00:00", {"updated_at": "2025-05-20T12:00:00+00:00"}),
        ]


def test_a_zip_or_folder_gives_all_its_conversation_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, chat in enumerate(sample("chatgpt.json")):
            archive.writestr(f"data/conversations-00{number}.json", json.dumps([chat]))
        archive.writestr("data/shared_conversations.json", json.dumps([said("No.")]))
        archive.extractall(tmp_path)
    for path in (tmp_path / "export.zip", tmp_path / "data"):
        assert spoken(formats.read(path)) == spoken(formats.read(SAMPLES / "chatgpt.json"))


def test_a_zip_that_is_damaged_or_holds_no_chats_says_so(tmp_path):
    zipfile.ZipFile(tmp_path / "a.zip", "w").close()
    (tmp_path / "b.zip").write_bytes(b"PK half a download")
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as outer:
        outer.write(tmp_path / "a.zip", "chats.zip")
    for name, cause in (("a.zip", "holds no chats"), ("b.zip", "not a zip file"), ("c.zip", "a zip in a zip")):
        with pytest.raises(Unreadable, match=cause):
            list(formats.read(tmp_path / name))


@pytest.mark.parametrize("name", ["messages.jsonl", "bodies.json"])
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n\n"), ("utf-8", "\r")])
def test_how_a_file_was_saved_changes_nothing(read, name, encoding, newline):
    text = (SAMPLES / name).read_text(encoding="utf-8").replace("\n", newline)
    items, clean = read(raw=text.encode(encoding)), list(formats.read(SAMPLES / name))
    assert (spoken(items), ids(items), faults(items)) == (spoken(clean), ids(clean), [])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"role": "user", "content": "cut', "not JSON"),
        ('{"role": "user", "content": "café"}'.encode("cp1252"), "not UTF-8"),
        (b'{"role": "user", "content": "x", "timestamp": "01/02/2025"}', "neither ISO 8601 nor Unix time"),
        (b'{"role": "user", "content": "x", "timestamp": 20250201}', "would be in 1970"),
        (b'{"role": "user", "content": "x", "timestamp": "2999-01-01"}', "in the future"),
        (b'{"role": "user", "content": "x", "stamp": "2020-05-01"}', "looks like a time"),
        (b'{"messages": [{"role": "user", "content": "x"}], "began": "2020-05-01"}', "looks like a time"),
        (b'{"memory": "x", "stamp": "2020-05-01"}', "looks like a time"),
        (b'{"role": "narrator", "content": "x"}', "neither user nor assistant"),
        (b'{"role": "user", "body": "x"}', "no `content`"),
        (b'{"role": "user", "content": 7}', "neither text nor"),
        (b'{"colour": "red"}', "not a message"),
        (b"7", "not an object"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_read(read, line, reason):
    items = read(raw=line + b"\n" + json.dumps(said("Fine.")).encode())
    [(where, cause)] = faults(items)
    assert where == "line 1"
    assert reason in cause
    assert spoken(items) == [("user", "Fine.", None)]


@pytest.mark.parametrize("rest", [b'{"role": "us', b'{"a":' * 500])
def test_a_broken_document_gives_what_came_before(read, rest):
    items = read(raw=b'[{"role": "user", "content": "Fine."}, ' + rest)
    assert spoken(items) == [("user", "Fine.", None)]
    assert [where for where, _ in faults(items)] == ["item 2 and all after it"]


def test_half_an_emoji_costs_nothing_else(read):
    for record in (said("\ud83dA\ude00"), [said("\ud83dA\ude00")]):
        assert spoken(read(record)) == [("user", "\ufffdA\ufffd", None)]


def test_other_names_for_the_fields_are_understood(read):
    items = read({"Sender": " Human", "Text": "Hi", "created_at": 1740819600000, "session_id": "s"})
    assert spoken(items) == [("user", "Hi", "2025-03-01 09:00:00")]
    assert ids(items)[0][0] == "s"


@pytest.mark.parametrize(
    "record",
    [
        {"role": "user", "parts": [{"text": "Hi"}], "sent_at": "2020-05-01"},
        {"type": "human", "data": {"content": "Hi", "additional_kwargs": {"timestamp": "2020-05-01"}}},
        {"contents": [{"role": "user", "parts": [{"text": "Hi"}]}], "postedOn": "2020-05-01"},
    ],
)
def test_a_file_may_hold_any_shape_that_the_api_takes(read, record):
    assert spoken(read(record)) == [("user", "Hi", "2020-05-01 00:00:00")]


def test_a_missing_time_is_taken_from_a_neighbour(read):
    items = read(said("a"), said("b", timestamp="2025-03-01"), said("c"), said("d", timestamp="2025-04-01"))
    assert [when[:10] for _, _, when in spoken(items)] == ["2025-03-01"] * 3 + ["2025-04-01"]


def test_ids_tell_repeats_apart_and_survive_new_lines(read):
    before = ids(read(said("Yes"), said("No"), said("Yes")))
    assert len(set(before)) == 3
    assert set(before) < set(ids(read(said("First"), said("Yes"), said("No"), said("Yes"), said("Last"))))


def test_a_log_of_growing_transcripts_names_each_turn_once(read):
    chat = [said("Yes"), said("Sure?"), said("Yes"), said("Good")]
    bodies = [{"conversation_id": "c", "messages": chat[:end]} for end in (1, 3, 4)]
    assert set(ids(read(*bodies))) == set(ids(read(bodies[-1])))


def test_a_turn_said_again_in_a_later_body_is_new(read):
    bodies = [{"conversation_id": "c", "messages": [said(town)]} for town in ("Porto", "Ghent", "Porto")]
    assert len(set(ids(read(*bodies)))) == 3


def test_an_exchange_that_repeats_the_first_is_new_in_a_log_of_exchanges(read):
    noted = {"role": "assistant", "content": "Noted."}
    bodies = [{"conversation_id": "c", "messages": [said(town), noted]} for town in ("Porto", "Ghent", "Porto")]
    assert len(set(ids(read(*bodies)))) == 6


def test_a_long_message_is_split_between_sentences(read):
    text = "Some words go here. " * 12_000
    parts = turns(read(said(text, id="m")))
    assert [part.message["id"] for part in parts] == ["m", "m-part2", "m-part3"]
    assert all(part.message["content"].endswith("here. ") for part in parts)


@settings(derandomize=True)
@given(st.text("ab. \n"), st.integers(4, 30))
def test_pieces_lose_nothing_and_keep_the_limit(text, limit):
    parts = list(pieces(text, limit))
    assert "".join(parts) == text
    assert max(map(len, parts)) <= limit


@pytest.mark.filterwarnings("error")
def test_a_long_document_can_be_left_half_read(tmp_path):
    path = tmp_path / "long.json"
    path.write_text(json.dumps([said("Words. " * 2000, timestamp="2025-03-01")] * 20))
    assert next(formats.read(path)).where == "item 1"
    assert len(list(formats.read(path))) == 20
