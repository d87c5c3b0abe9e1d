import json
import stat

import pytest

from scrubjay import demo
from scrubjay.client import ScrubjayError
from scrubjay.stack import free_port
from tests.stacks import database, fail_messages


def test_saying_finding_changing_and_erasing(cli, monkeypatch):
    monkeypatch.setenv("SCRUBJAY_USER", "ana")
    cli("say", "I live in Porto.", "--at", "2025-01-05")
    assert "supersedes" in cli("say", "-", input="I moved to Ghent. My sister Maya works at Fjord Foods.")
    id = cli("add", "Is vegetarian", "--json")["memory"]["id"]
    assert cli("search", "where do I live", "--json")["memories"][0]["fact"] == "I moved to Ghent"
    assert "outdated" in cli("search", "Porto", "--explain")
    assert "Ghent" in cli("context")
    assert f"(id {id})" in cli("context", "vegetarian", "--ids", "--section", "memories=0.5")
    assert "no share" in cli("context", "--section", "memories=half", code=2)
    assert "Porto" not in cli("list")
    assert "superseded" in cli("list", "--mode", "history")
    assert len(cli("list", "-n", 2, "--json")) == 2
    assert "works_at" in cli("graph")
    assert "<-works_at-" in cli("graph", "Fjord Foods")
    assert "0.95, pinned" in cli("edit", id, "--importance", 0.95)
    assert "Is vegetarian" in cli("get", id)
    cli("delete", id)
    cli("get", id, code=1)
    assert cli("stats", "--json")["memories"] == {"active": 2, "superseded": 1, "archived": 0}


def test_jobs_are_followed_to_their_end(cli, client):
    client.add("ana", "I love tea.", extract=False, wait=True)
    assert "1 new" in cli("train", "-u", "ana")
    client.remember("ana", "I keep newts", scope="run", run_id="r")
    assert "a dry run" in cli("distill", "--dry-run")
    assert "newts" not in cli("list", "-u", "ana")
    for command in ("distill", "gc", "rebuild"):
        assert cli(command, "-u", "ana", "--json")["status"] == "done"
    assert "newts" in cli("list", "-u", "ana")


def test_a_policy_is_set_and_what_came_before_it_is_erased(cli):
    cli("say", "I have asthma. I keep bees.", "-u", "ana")
    assert cli("policy", "--never-store", "health", "--json")["already_stored"]["memories"] == 1
    cli("policy", "-u", "ana", "--never-store", "wine", "--word", "merlot", "--pause")
    assert "paused; never store wine" in cli("policy", "-u", "ana")
    cli("policy", "-u", "ana", "--allow", "health", code=1)
    cli("policy", "-u", "ana", "--resume")
    assert cli("say", "I love merlot.", "-u", "ana", "--json")["withheld"] == {"wine": 1}
    cli("erase", "--all-users", "--category", "health", input="n\n", code=1)
    assert "Erased 1 memory" in cli("erase", "--all-users", "--category", "health", input="y\n")
    assert [memory["fact"] for memory in cli("list", "-u", "ana", "--json")] == ["I keep bees"]


def test_nuke_asks_first(cli):
    cli("add", "Is tall", "-u", "ana")
    assert "1 message and 1 memory?" in cli("nuke", "-u", "ana", input="n\n", code=1)
    cli("nuke", "-u", "ana", input="", code=1)
    assert "ana" in cli("users")
    cli("nuke", "-u", "ana", input="y\n")
    assert cli("users", "--json") == []


def test_a_key_works_until_it_is_deleted(cli, monkeypatch):
    issued = cli("keys", "create", "--user", "ana", "--read-only", "--json")
    assert issued["id"] in cli("keys", "list")
    with monkeypatch.context() as patch:
        patch.setenv("SCRUBJAY_API_KEY", issued["key"])
        assert "ready" in cli("status")
        cli("add", "Is tall", "-u", "ana", code=1)
    cli("keys", "delete", issued["id"])
    monkeypatch.setenv("SCRUBJAY_API_KEY", issued["key"])
    cli("status", code=1)


def test_exit_codes_tell_the_failures_apart(cli, monkeypatch):
    assert "top_k" in cli("search", "x", "-u", "ana", "-k", 500, code=1)
    cli("search", "x", code=2)
    monkeypatch.setenv("SCRUBJAY_URL", f"http://127.0.0.1:{free_port()}")
    assert "No answer from" in cli("status", code=3)


def test_an_export_is_private_and_a_failed_one_keeps_the_old_file(cli, tmp_path):
    file = tmp_path / "ana.jsonl"
    cli("add", "Is tall", "-u", "ana")
    cli("export", "-u", "ana", file)
    written = file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    cli("export", "-u", "nobody", file, code=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == [written]
    assert cli("export", "-u", "ana") == written
    file.write_text(written, encoding="utf-16")
    cli("import", file, "-u", "ben")
    assert "Is tall" in cli("list", "-u", "ben")
    assert "not empty" in cli("import", file, code=1)


def test_an_empty_block_says_why(cli):
    assert "Nothing is known" in cli("context", "-u", "ana")
    assert "I live in Ghent" in cli("add", "-", "-u", "ana", input="I live in Ghent\n")
    assert cli("context", "-u", "ana", "--max-tokens", 5).strip() == "Nothing that is known fits in 5 tokens."


def test_a_backup_restores_into_an_empty_installation(cli, another_stack, monkeypatch, tmp_path):
    file = tmp_path / "backup.jsonl"
    with another_stack() as spare:
        cli("add", "Is tall", "-u", "ana")
        cli("export", "-u", "ana", tmp_path / "ana.jsonl")
        monkeypatch.setenv("SCRUBJAY_URL", spare.url)
        monkeypatch.setenv("SCRUBJAY_API_KEY", spare.api_key)
        cli("import", tmp_path / "ana.jsonl")
        cli("backup", file)
        assert "scrubjay restore" in cli("import", file, code=1)
        assert "has users" in cli("restore", file, code=1)
        cli("nuke", "-u", "ana", "--yes")
        assert "Left out 1 erased user." in cli("restore", file)
        # Importing a user again overrules their erasure.
        cli("import", tmp_path / "ana.jsonl")
        cli("backup", file)
        cli("erasures", log := tmp_path / "erasures.jsonl")
        with database(spare) as db:
            db.spaces.delete_many({})
        file.write_text(file.read_text(), "utf-16", newline="\r")
        cli("restore", file, "--erasures", log)
        assert "Is tall" in cli("list", "-u", "ana")
        assert "Erased 0 messages" in cli("nuke", "-u", "ana", "--speaker", "Bo", "--yes")


def test_the_demo_shows_a_move_and_leaves_nothing(client, capsys):
    demo.main()
    played, review = capsys.readouterr().out.split("What was superseded")
    superseded, context = review.split("The context for")
    assert "retracted" not in played
    assert "Leeds" in superseded
    assert "coffee" in superseded
    assert "Bristol" in context
    assert "live in Leeds" not in context
    assert list(client.users()) == []


def test_projects_keys_and_restoring(cli, monkeypatch):
    monkeypatch.setenv("SCRUBJAY_USER", "ana")
    cli("say", "My colleague Ada works at Fernhill Mill.", "--project", "birch")
    old = cli("add", "Indent with tabs", "--key", "indent", "--project", "atlas", "--json")["memory"]["id"]
    assert "supersedes" in cli("add", "Indent with spaces", "--key", "indent", "--project", "atlas")
    assert {"Lasts\tlasting", "Key\tindent", "Project\tatlas"} <= {*cli("get", old).splitlines()}
    assert "Ended by\tkey, at message" in cli("get", old)
    assert "Ended by" not in cli("edit", old, "--status", "active")
    assert len(cli("list", "--key", "indent", "--json")) == 2
    assert cli("search", "Ada", "--key", "absent", "--json")["memories"] == []
    assert "birch" in cli("list")
    for command in (["list"], ["search", "Ada"], ["context", "Ada"], ["graph"]):
        assert ["Ada" in cli(*command, "--project", project) for project in ("atlas", "birch")] == [False, True]
    assert cli("stats", "--project", "atlas", "--json")["messages"]["done"] == 2


def test_an_import_goes_to_a_project(cli, client, tmp_path):
    records = [
        {"role": "user", "content": "I keep newts."},
        {"role": "user", "content": "I love tea.", "project": "birch"},
        {"memory": "Plays the oboe", "created_at": "2025-01-05T10:00:00Z"},
    ]
    (file := tmp_path / "chat.jsonl").write_text("\n".join(map(json.dumps, records)))
    for _ in range(2):
        cli("import", file, "-u", "ana", "--project", "atlas")
    projects = sorted((message.content, message.project) for message in client.messages("ana"))
    assert projects == [("I keep newts.", "atlas"), ("I love tea.", "birch"), ("Plays the oboe", "atlas")]
    cli("export", "-u", "ana", file)
    assert "keep their projects" in cli("import", file, "-u", "ben", "--project", "atlas", code=1)


def test_conflicts_failures_and_jobs_are_handled_without_naming_a_user(cli, client, stack):
    client.add("team", {"role": "user", "name": "Ana", "content": "The launch is on Monday."}, wait=True)
    [said] = cli("say", "The launch is on Friday.", "-u", "team", "--name", "Ben", "--json")["results"]
    assert "archived" in cli("settle", said["memory"]["id"])
    assert "Monday" in cli("list", "-u", "team", "--mode", "archived")
    assert cli("edit", said["memory"]["id"], "--key", "launch", "--json")["key"] == "launch"
    assert client.labels("team").keys == {"launch": 1}
    assert cli("edit", said["memory"]["id"], "--key", "", "--json")["key"] is None

    fail_messages(stack, tenant=client.whoami().tenant)
    assert cli("failed").count("the parser gave up") == 2
    assert "Queued 2 messages" in cli("retry")
    assert client.gc(wait=True).id in cli("jobs")


def test_a_list_is_filtered_by_metadata(cli, client):
    client.remember("ana", "I keep newts", metadata={"room": 2, "topic": "pets"})
    client.remember("ana", "I row on Sundays", metadata={"room": "2"})
    assert [memory.fact for memory in client.memories("ana", metadata={"room": "2"})] == ["I row on Sundays"]
    listed = cli("list", "-u", "ana", "--metadata", "room=2", "--metadata", "topic=pets", "--json")
    assert [memory["fact"] for memory in listed] == ["I keep newts"]
    assert "KEY=VALUE" in cli("list", "-u", "ana", "--metadata", "room", code=1)
    with pytest.raises(ScrubjayError, match="give a filter"):
        client.delete_memories("ana", metadata={})
