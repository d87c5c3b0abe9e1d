import tomllib
from pathlib import Path

import pytest

USERS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))["user"]


@pytest.mark.parametrize("case", USERS, ids=lambda case: case["name"])
def test_the_right_thing_comes_first_and_nothing_for_nothing(api, user, case):
    turns = [{"role": "user"} | (turn if isinstance(turn, dict) else {"content": turn}) for turn in case["say"]]
    api.post("/messages", json={"user_id": user, "messages": turns, "wait": True}).raise_for_status()

    def first(query, kind, field):
        found = api.post("/search", json={"user_id": user, "query": query, "now": case.get("now")}).json()
        return found[kind][0][field] if found[kind] else ""

    wrong = {
        query: got
        for wanted, kind, field in (("memory", "memories", "fact"), ("message", "messages", "content"))
        for query, words in case.get(wanted, {}).items()
        if words not in (got := first(query, kind, field))
    }
    for query in case.get("nothing", []):
        if got := first(query, "memories", "fact") or first(query, "messages", "content"):
            wrong[query] = got
    assert wrong == {}
