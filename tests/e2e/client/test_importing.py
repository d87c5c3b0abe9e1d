import json
from datetime import UTC
from pathlib import Path

import pytest

from scrubjay.importers import import_file

SAMPLES = Path(__file__).parents[2] / "unit/scrubjay/importers/samples"


@pytest.fixture
def file(tmp_path):
    def write(*messages):
        path = tmp_path / "chat.jsonl"
        path.write_text("\n".join(json.dumps({"role": "user"} | message) for message in messages))
        return path

    return write


@pytest.mark.parametrize(
    ("name", "fact", "day"),
    [
        ("messages.jsonl", "I moved to Malmö", "2025-06-21"),
        ("bodies.json", "I dislike liquorice", "2025-04-15"),
        ("chatgpt.json", "I live in Bergen", "2025-03-01"),
        ("claude.json", "I work at Fjord Foods", "2025-03-01"),
        ("mem0.json", "Lives in Málaga", "2025-03-01"),
        ("messages.csv", "I keep ferrets", "2025-06-02"),
        ("open-webui.json", "I live in Tromsø", "2025-03-14"),
    ],
)
def test_a_file_keeps_its_dates_and_a_second_run_changes_nothing(cli, client, name, fact, day):
    cli("import", SAMPLES / name, "-u", "ana")
    before = list(client.memories("ana")), client.stats("ana")
    assert (fact, day) in [(memory.fact, str(memory.valid_from.date())) for memory in before[0]]
    assert cli("import", SAMPLES / name, "-u", "ana", "--json")["messages"] == 0
    assert (list(client.memories("ana")), client.stats("ana")) == before


def test_a_refused_message_is_named_and_costs_no_other(cli, client, file):
    cli("import", file({"id": 1, "content": "One."}), "-u", "ana")
    again = file(
        {"content": "Two."}, {"id": 1, "content": "Uno."}, {"content": "Three.", "name": "\n"}, {"content": "Four."}
    )
    report = cli("import", again, "-u", "ana", "--json", code=1)
    assert [skip["where"] for skip in report["skipped"]] == ["line 2", "line 3"]
    assert [message.content for message in client.messages("ana")] == ["One.", "Two.", "Four."]


def test_users_are_never_mixed(cli, client, file):
    path = file(
        {"user_id": "ana", "content": "I love tea."}, {"user_id": 7, "content": "I love jam."}, {"content": "Hm."}
    )
    assert "several users" in cli("import", path, "-u", "ana", code=1)
    assert list(client.users()) == []
    assert "names no user" in cli("import", path, code=1)
    assert [[memory.fact for memory in client.memories(user)] for user in ("ana", "7")] == [
        ["I love tea"],
        ["I love jam"],
    ]


@pytest.mark.parametrize("time", [None, "2025-03-01"])
def test_turns_with_one_time_or_none_keep_the_order_of_the_file(cli, client, file, time):
    moves = [("a", "Porto"), ("b", "Ghent"), ("a", "Turin")]
    turns = ({"conversation_id": c, "content": f"I live in {town}.", "time": time} for c, town in moves)
    cli("import", file(*turns), "-u", "ana")
    assert [memory.fact for memory in client.memories("ana")] == ["I live in Turin"]


@pytest.mark.parametrize("record", [{"role": "user", "Content": "I love jam"}, {"memory": "I love jam"}])
def test_names_may_be_in_camel_case(cli, client, tmp_path, record):
    (path := tmp_path / "chat.json").write_text(json.dumps(record | {"userID": "ana", "createdAt": "2025-03-01"}))
    cli("import", path)
    assert [(m.fact, str(m.valid_from.date())) for m in client.memories("ana")] == [("I love jam", "2025-03-01")]


def test_an_erased_conversation_stays_erased_and_an_erased_user_is_imported_anew(cli, client, file):
    path = file({"user_id": "ana", "conversation_id": "a", "content": "I love jam."})
    cli("import", path)
    client.delete_conversation("ana", "a")
    assert cli("import", path, "--json")["messages"] == 0
    client.delete_user("ana")
    assert cli("import", path, "--json")["messages"] == 1


def test_an_export_in_another_encoding_is_refused_by_name(cli, client, tmp_path):
    client.remember("ana", "I live in Málaga")
    cli("export", "-u", "ana", path := tmp_path / "ana.jsonl")
    path.write_bytes(path.read_text().encode("latin-1"))
    assert "not UTF-8" in cli("import", path, "-u", "copy", code=1)
    assert list(client.memories("copy")) == []


def test_more_messages_than_one_request_takes(client, file):
    report = import_file(client, file(*[{"role": "assistant", "content": "Ok.", "extract": False}] * 1001), "ana")
    assert (report.messages, report.skipped) == (1001, [])
    assert client.delete_user("ana").messages == 1001


def test_an_empty_file_says_so(cli, file):
    assert "is empty" in cli("import", file(), "-u", "ana", code=1)


def test_an_erased_fact_stays_erased_when_its_file_is_imported_again(cli, client):
    cli("import", SAMPLES / "mem0.json")
    kept, erased = client.memories("zoë")
    client.delete(erased.id)
    cli("import", SAMPLES / "mem0.json")
    assert [memory.id for memory in client.memories("zoë")] == [kept.id]


def test_undated_files_of_one_name_are_kept_apart(cli, client, tmp_path):
    def stored(folder, *lines):
        (path := tmp_path / folder / "chat.json").parent.mkdir(exist_ok=True)
        path.write_text(json.dumps([{"role": "user", "content": line} for line in lines]))
        return cli("import", path, "-u", "ana", "--json")["messages"]

    january, february = ("Hi", "Tea?", "Yes"), ("Hi", "Jam?", "Yes")
    assert [stored("jan", *january), stored("feb", *february)] == [3, 3]
    assert [stored("jan", *january), stored("moved", *february, "Bye"), stored("old", *january[:2])] == [0, 1, 0]
    client.delete_conversation("ana", "import-chat")
    assert [stored("feb", *february, "Bye"), stored("jan", *january)] == [0, 0]


def test_a_whatsapp_chat_keeps_its_speakers_apart_and_a_later_export_adds_nothing_twice(cli, client):
    options = ("-u", "ana", "--me", "Ana Reis", "--timezone", "Europe/Oslo", "--json")
    assert cli("import", SAMPLES / "whatsapp-android.txt", *options)["messages"] == 3
    assert cli("import", SAMPLES / "whatsapp-ios.txt", *options)["messages"] == 0
    said = {(m.name, m.content[:14], f"{m.timestamp.astimezone(UTC):%R}") for m in client.messages("ana")}
    assert said >= {(None, "I live in Trom", "08:30"), ("Bo", "I keep ferrets", "18:15")}
    assert "no time zone" in cli("import", SAMPLES / "whatsapp-ios.txt", "--timezone", "Oslo", code=1)


def test_a_folders_undated_files_are_each_a_conversation(cli, client, tmp_path):
    for name in ("jan", "feb"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "chat.csv").write_text(f"role,content\nuser,Yes.\nuser,It is {name}.")
    assert [cli("import", tmp_path, "-u", "ana", "--no-wait", "--json")["messages"] for _ in range(2)] == [4, 0]
    assert {found.id for found in client.conversations("ana")} == {"import-jan/chat", "import-feb/chat"}


def test_the_report_tells_what_a_policy_kept_out(client, file):
    client.set_policy("ana", never_store=[{"name": "birds", "words": ["heron"]}])
    report = import_file(client, file({"content": "I saw a heron. I like kale.", "id": "1"}), "ana")
    assert (report.messages, report.withheld) == (1, 1)
    client.set_policy("ana", paused=True)
    report = import_file(client, file({"content": "I keep bees.", "id": "2"}), "ana")
    assert (report.messages, report.known, ["paused" in skip.reason for skip in report.skipped]) == (0, 0, [True])
