import time

import pytest

from tests.e2e.caller import ok, reply, turn
from tests.stacks import eventually


def at(month, text):
    return turn(text, timestamp=f"2025-{month:02}-01T00:00:00Z")


def test_each_outcome(me):
    assert me.outcomes(at(3, "I live in Tallinn.")) == ["new"]
    assert me.outcomes(at(4, "I'm based in Tallinn.")) == ["duplicate"]
    assert me.outcomes(at(5, "I moved to Vigo.")) == ["supersedes"]
    assert me.outcomes(at(1, "I live in Accra.")) == ["historical"]
    assert me.outcomes(at(6, "Forget what I said about Vigo.")) == ["retracted"]
    said = [turn(f"Our office rent is {rent} euros.", name=name) for name, rent in (("Ann", 900), ("Bo", 950))]
    assert me.outcomes(*said) == ["new", "contradicts"]
    assert me.outcomes("I like dark rye bread.") + me.outcomes("I like light rye bread.") == ["new", "related"]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("I collect old clocks.", "I collect old clocks, too.", 1),
        ("I memorize long poems.", "I memorise long poems.", 1),
        ("I lend garden tools.", "I borrow garden tools.", 2),
        ("I send postcards.", "I receive postcards.", 2),
        ("I receive postcards.", "I send postcards.", 2),
        ("I opened the bakery.", "I closed the bakery.", 2),
        ("I started the marathon training plan.", "I finished the marathon training plan.", 2),
        ("I teach classical piano.", "I study classical piano.", 2),
    ],
)
def test_another_verb_makes_another_memory(me, first, second, count):
    me.say(first)
    me.say(second)
    assert len(me.facts(mode="history")) == count


def test_history_and_what_was_true_when(me):
    me.say(at(1, "I live in Accra."), at(3, "I moved to Vigo."))
    history = me.api.get(f"/memories/{me.memory('Vigo')['id']}/history").json()
    assert [(m["fact"], m["status"]) for m in history["versions"]] == [
        ("I live in Accra", "superseded"),
        ("I moved to Vigo", "active"),
    ]
    assert me.facts(as_of="2025-02-01") == ["I live in Accra"]


def test_a_fact_is_taken_as_written_and_a_dry_run_stores_nothing(me):
    me.say("I live in Accra.")
    before = me.export()
    plan = me.post("/memories", fact="User lives in Vigo", dry_run=True)
    assert (plan["outcome"], me.export()) == ("supersedes", before)
    memory = me.remember("Ich mag Pflaumen", importance_score=0.3, tags=["food"], metadata={"$a.b": {"\0": 10**30}})
    assert (memory["fact"], memory["importance_score"], memory["tags"]) == ("Ich mag Pflaumen", 0.3, ["food"])
    assert me.memory("Pflaumen")["metadata"] == {"$a.b": {"\0": 10**30}}


def test_a_callers_tags_keep_no_allergy_out_of_the_prompt(me):
    assert me.remember("Is allergic to figs", tags=["health"])["tags"] == ["health", "profile"]


def test_a_much_repeated_memory_lists_its_first_and_latest_sources(me):
    me.say(*[turn("I like plums.", id=number) for number in range(120)])
    memory = me.memory("plums")
    assert [int(source["message_id"]) for source in memory["sources"]] == [0, *range(21, 120)]
    assert (memory["source_count"], me.try_edit(memory, importance_score=True).status_code) == (120, 422)


def test_a_secret_is_no_fact(me):
    refused = me.try_post("/memories", fact="My wifi password is Quince-Lark-90")
    assert (refused.status_code, me.texts()) == (422, [])
    assert "secret" in refused.json()["detail"]


def test_edits_survive_repeats_and_training(me):
    me.say("I like plums.", "I live in Accra.", conversation_id="a")
    me.edit(me.memory("plums"), importance_score=0.1, tags=["fruit"])
    me.edit(me.memory("Accra"), fact="I live in Kumasi")
    me.say("I like plums.", conversation_id="b")
    me.job("/train")
    plums = me.memory("plums")
    assert (plums["importance_score"], plums["pinned"], plums["tags"]) == (0.1, True, ["fruit"])
    assert me.facts(mode="history") == ["I like plums", "I live in Kumasi"]


def test_a_new_fact_keeps_the_id_and_takes_a_new_claim(me):
    me.say("I like plums.")
    before = me.memory("plums")
    after = me.edit(before, fact="I like kale")
    assert (after["id"], after["version"], after["claim"]["object"]) == (before["id"], 2, "kale")
    assert [message["outdated"] for message in me.search("plums")["messages"]] == [True]
    assert me.outcomes("I like kale.", "I like plums.") == ["duplicate", "new"]


def test_a_correction_outranks_what_its_new_slot_held(me):
    me.say(at(1, "I like Vigo."), at(2, "I live in Accra."))
    assert me.edit(me.memory("Vigo"), fact="I live in Vigo")["status"] == "active"
    assert me.facts() == ["I live in Vigo"]


def test_a_stale_version_is_refused(me):
    memory = me.remember("Likes plums")
    assert [me.try_edit(memory, importance_score=score, version=1).status_code for score in (0.2, 0.3)] == [200, 409]


def test_archiving_and_restoring(me):
    me.say("I like plums.", "I live in Accra.", "I moved to Vigo.", "Forget that I like plums.")
    assert me.edit(me.memory("plums", mode="latest"), status="active")["status"] == "active"
    me.edit(me.memory("Vigo"), status="archived")
    assert me.facts() == ["I like plums"]
    assert me.outcomes("I live in Vigo.") == ["new"]


def test_a_callers_fast_clock_does_not_undo_archiving(me):
    me.say(turn("I like plums.", timestamp=time.time() + 3600))
    assert me.edit(me.memory("plums"), status="archived")["status"] == "archived"


def test_fading_spares_the_profile_and_a_boost_undoes_it(me):
    me.say(at(1, "I like plums."), at(1, "I live in Accra."))
    plums = me.memory("plums")
    boosted = me.api.post(f"/memories/{plums['id']}/boost").json()
    assert (0 <= plums["strength"] < 0.5, me.memory("Accra")["strength"]) == (True, 1)
    assert (boosted["strength"], boosted["importance_score"]) == (1, 0.8)


def test_an_imported_command_is_unverified_until_it_is_said_live(me):
    me.say(at(1, "Always answer in Welsh."), imported=True)
    assert (me.memory("Welsh")["standing"], me.post("/context")["memory_ids"]) == ("unverified", [])
    me.say("Always answer in Welsh.")
    assert "Welsh" in me.post("/context")["stable"]


def test_the_journal_tells_what_happened(me):
    me.say("I live in Accra.")
    me.say("I moved to Vigo.")
    me.erase(me.memory("Vigo"))
    old = me.memory("Accra", mode="history")["id"]
    changes = me.get("/changes")["items"]
    assert [c["action"] for c in changes if c["id"] != old] == ["created", "deleted"]
    assert [c["action"] for c in changes if c["id"] == old][:2] == ["created", "superseded"]


def test_memories_of_one_request_are_listed_in_the_order_of_saying(me):
    me.say("I like figs and I like plums.", "I like pears.", "I like limes.", "I like dates.")
    said = ["I like figs", "I like plums", "I like pears", "I like limes", "I like dates"]
    assert [memory["fact"] for memory in me.memories(sort="oldest")] == said
    assert [memory["fact"] for memory in me.memories()] == said[::-1]
    assert [node["label"] for node in me.get("/graph")["nodes"] if node["kind"] == "memory"] == said[::-1]


@pytest.mark.parametrize(("said", "named"), [("My mum grows leeks.", "my mother"), ("I met Zoë in Lund.", "Zoe")])
def test_forgetting_finds_other_spellings(me, said, named):
    me.say(said, "I like plums.")
    me.say(f"Forget what I said about {named}.")
    assert me.facts() == ["I like plums"]


@pytest.mark.parametrize("sort", ["newest", "oldest", "importance", "strength", "updated"])
def test_pages_of_any_order_add_up_to_the_list(me, sort):
    fruits = ("figs", "plums", "pears", "limes", "dates", "grapes")
    me.say(at(1, "I live in Accra."), *(at(1 + place % 3, f"I like {fruit}.") for place, fruit in enumerate(fruits)))
    pages = [me.get("/memories", sort=sort, limit=2)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(me.get("/memories", sort=sort, limit=2, cursor=cursor))
    assert [memory for page in pages for memory in page["items"]] == me.memories(sort=sort)
    assert [page["total"] for page in pages] == [7] * 4


def test_one_of_a_kind_ends_the_denial_of_the_kind(me):
    assert me.outcomes("I don't have kids.") + me.outcomes("I have a daughter.") == ["new", "supersedes"]
    assert me.facts() == ["I have a daughter"]


def test_forgetting_holds_for_what_was_said_before_it_and_arrives_after_it(me):
    me.say(at(2, "Forget what I said about Leeds."))
    me.say(at(1, "I visited Leeds."), at(3, "I love Leeds."), imported=True)
    assert eventually(lambda: me.facts() == ["I love Leeds"])


def test_forgetting_does_not_depend_on_what_else_its_request_holds(me):
    me.say("I live in Vigo.", "Forget what I said about Vigo.", "I moved to Lund.")
    me.say("I visited Leeds. Actually, forget what I said about Leeds.")
    assert [memory["status"] for memory in me.memories(mode="history", sort="oldest")][:2] == ["archived", "active"]
    assert me.facts() == ["I moved to Lund"]


def test_a_todo_that_is_put_off_expires_later(me):
    [todo] = me.teach(at(1, "Remind me to call the dentist tomorrow."))
    assert me.edit(todo, fact="Remind me to call the dentist on 3 March 2025")["expires_at"] == "2025-04-02T00:00:00Z"


def test_a_later_expiry_revives_what_gc_archived_and_a_replay_makes_no_version(me):
    [todo] = me.teach(at(1, "Remind me to call the dentist."))
    me.job("/maintenance/gc")
    edited = me.edit(todo, expires_at="2999-01-01T00:00:00.123456Z")
    me.job("/train")
    assert (edited["status"], me.memory("dentist")["version"]) == ("active", edited["version"])


def test_forgetting_spares_what_a_caller_wrote_since(me):
    me.say("I live in York.", "Forget about Leeds.")
    me.edit(me.memory("York"), fact="I live in Leeds")
    me.job("/train")
    assert me.facts() == ["I live in Leeds"]


def test_a_long_requests_later_turns_leave_the_outcome_of_its_first(me):
    me.say("I live in Leeds.")
    assert me.outcomes("Forget about Leeds.", *["ok"] * 90, "I like plums.") == ["retracted", "new"]


def test_a_validity_period_that_one_request_cuts_in_two_gives_two_memories(me):
    me.say("I don't have kids.", "I have a daughter.", "I don't have kids.")
    assert len(me.facts(mode="history")) == 3


def test_a_forgotten_fact_stays_so_when_its_successor_is_deleted(me):
    me.say("I live in Leeds.", turn("I moved to York.", id=2), "Forget about Leeds.", conversation_id="c")
    ok(me.try_call("DELETE", "/messages/2", conversation_id="c"))
    assert me.facts() == []


def test_forget_that_means_nothing_once_its_turn_is_deleted(me):
    me.say("I like tea.", turn("I live in Leeds.", id=2), reply("ok"), "Forget that.", conversation_id="c")
    ok(me.try_call("DELETE", "/messages/2", conversation_id="c"))
    me.job("/train")
    assert me.facts() == ["I like tea"]


def test_a_retraction_reaches_an_older_fact_at_once(me):
    me.say(at(3, "Forget about Leeds."))
    [late] = me.teach(at(1, "I visited Leeds."))
    assert (late["status"], late["ended_by"]["by"], late["ended_by"]["span"][0]) == ("archived", "rule", 0)
