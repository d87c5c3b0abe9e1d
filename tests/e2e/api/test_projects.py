"""A read with a project sees that one and what has none. A read without sees all, each labelled."""

import pytest

from tests.e2e.caller import Caller, ok, reply

WORK = {None: "Ada works at Fernhill Mill", "atlas": "Ada lives in Vigo", "birch": "Bruno works at Fernhill Mill"}


@pytest.fixture(scope="module")
def worker(api):
    me = Caller(api, "user-with-projects")
    for project, fact in WORK.items():
        me.say(f"My colleague {fact}.", project=project)
    return me


@pytest.mark.parametrize(
    ("asked", "seen"), [({}, {*WORK}), ({"project": "atlas"}, {None, "atlas"}), ({"project": "unknown"}, {None})]
)
def test_every_read_keeps_to_the_project_and_labels_what_it_shows(worker, asked, seen):
    found = worker.search("colleague Ada Bruno Fernhill Mill", **asked)
    lists = {
        path: worker.get(path, **asked)["items"] for path in ("/memories", "/messages", "/conversations", "/changes")
    }
    lists |= {name: found[name] for name in ("memories", "messages")}
    lists["graph"] = [node for node in worker.get("/graph", **asked)["nodes"] if node["kind"] == "memory"]
    assert {name: {item["project"] for item in items} for name, items in lists.items()} == dict.fromkeys(lists, seen)
    stats = worker.get("/stats", **asked)
    assert (stats["messages"]["done"], stats["memories"]["active"]) == (len(seen), len(lists["/memories"]))
    block = worker.context("my colleagues Ada and Bruno", **asked)["text"]
    assert {project for project, fact in WORK.items() if fact in block} == seen


@pytest.mark.parametrize(("project", "names"), [("atlas", {"Ada", "Vigo"}), ("birch", {"Ada", "Bruno"})])
def test_the_graph_has_only_the_projects_entities_and_relations(worker, project, names):
    entities = worker.entities(project=project)
    assert entities.keys() == {"Fernhill Mill", *names}
    paths = worker.post("/graph/query", start="Fernhill Mill", hops=3, project=project)["paths"]
    assert {path["entities"][-1] for path in paths} == names
    file = ok(worker.api.get(f"/entities/{entities['Fernhill Mill']['id']}", params={"project": project}))
    assert {edge["source_name"] for edge in file["relations"]} == names - {"Vigo"}
    assert {memory["project"] for memory in file["memories"]} <= {None, project}
    [absent] = {"Bruno", "Vigo"} - names
    assert worker.try_call("GET", "/graph", around=absent, project=project).status_code == 404


def test_search_does_not_hop_through_another_project(me):
    bees = me.remember("I keep bees", project="atlas")
    between = me.remember("The shed is green", project="birch")
    beyond = me.remember("Invoices go out on Fridays", project="atlas")
    for source, target in ((bees, between), (between, beyond)):
        me.post("/links", source=source["id"], target=target["id"])

    def reached(**asked):
        return {
            hit["id"] for hit in me.search("bees", explain=True, **asked)["memories"] if hit["explain"].get("graph")
        }

    assert beyond["id"] in reached()
    assert reached(project="atlas") == set()


def test_two_projects_never_replace_or_repeat_each_other(me):
    for project in ("atlas", "birch", None):
        assert me.outcomes("I live in Porto.", project=project) in (["new"], ["related"])
    assert me.outcomes("I moved to Vigo.", project="atlas") == ["supersedes"]
    assert me.facts(project="atlas") == ["I live in Porto", "I moved to Vigo"]
    assert me.facts(project="birch") == ["I live in Porto"] * 2


def test_erasing_in_one_project_leaves_the_other(me):
    doomed, _ = (me.teach("I keep bees.", project=project)[0] for project in ("atlas", "birch"))
    me.erase(doomed)
    me.job("/train")
    assert [memory["project"] for memory in me.memories()] == ["birch"]


def test_the_same_exchange_in_another_project_is_no_retry(me):
    first, second = (me.say("I keep bees.", reply("Lovely."), project=project) for project in ("atlas", "birch"))
    assert second["stored"] == 2
    assert first["conversation_id"] != second["conversation_id"]


def test_a_conversation_that_changes_project_is_listed_under_each(me):
    for project, turns in {"atlas": ["Hello."], "birch": ["Hello again.", "Still there?"]}.items():
        me.say(*turns, project=project, conversation_id="c")
    counts = {p: [c["messages"] for c in me.get("/conversations", project=p)["items"]] for p in ("atlas", "birch", "x")}
    assert counts == {"atlas": [1], "birch": [2], "x": []}
    assert me.texts(conversation_id="c", project="atlas") == ["Hello."]


def test_a_rule_for_every_repository_belongs_to_no_project(me):
    me.say("Always indent with tabs. Never force push, in any repo of mine.", project="atlas")
    me.say("Always explain your changes. That goes for all my projects.", project="atlas")
    me.remember("Never squash commits, in any repo", project="atlas")
    text = me.context("hello", project="birch")["text"]
    assert "force push" in text and "explain your changes" in text and "tabs" not in text and "squash" not in text
