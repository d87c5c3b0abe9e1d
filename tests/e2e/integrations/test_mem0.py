"""mem0's own client against Scrubjay."""

import json
import os

import pytest

from scrubjay import Client
from scrubjay.importers import import_file


@pytest.fixture(scope="module")
def mem0(tmp_path_factory):
    # Both are read on import.
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(tmp_path_factory.mktemp("mem0")))
    import mem0.exceptions

    return mem0


@pytest.fixture(scope="module")
def connect(mem0, stack, api):
    def with_key(**rights):
        return mem0.MemoryClient(api_key=api.post("/keys", json=rights).json()["key"], host=stack.url)

    return with_key


@pytest.fixture(scope="module")
def client(connect):
    return connect()


def save(client, fact, **options):
    return client.add(fact, infer=False, **options)["results"][0]["id"]


def texts(reply):
    return sorted(result["memory"] for result in reply["results"])


def refusal(mem0, call, *args, **options):
    with pytest.raises(mem0.exceptions.MemoryError) as raised:
        call(*args, **options)
    return raised.value.debug_info["status_code"]


def test_a_memory_from_add_to_delete(mem0, client, user):
    chat = [{"role": "user", "content": "Hi! I live in Porto."}, {"role": "assistant", "content": "I live in a rack."}]
    [added] = client.add(chat, user_id=user, metadata={"topic": "home"}, timestamp=1_700_000_000)["results"]
    assert (added["event"], added["memory"]) == ("ADD", "I live in Porto")

    [moved] = client.add("I moved to Braga.", filters={"user_id": user})["results"]
    assert moved["event"] == "UPDATE"
    [hit] = client.search("where do I live?", filters={"user_id": user})["results"]
    assert (hit["id"], hit["user_id"]) == (moved["id"], user)
    assert 0 < hit["score"] <= 1
    old = client.get(added["id"])
    assert (old["metadata"], old["created_at"]) == ({"topic": "home"}, "2023-11-14T22:13:20Z")

    assert client.update(moved["id"], text="I live in Faro")["memory"] == "I live in Faro"
    assert [(step["event"], step["old_memory"], step["new_memory"]) for step in client.history(moved["id"])] == [
        ("ADD", None, "I live in Porto"),
        ("UPDATE", "I live in Porto", "I moved to Braga"),
        ("UPDATE", "I moved to Braga", "I live in Faro"),
    ]

    client.delete(moved["id"], delete_linked=True)
    assert [refusal(mem0, client.get, each["id"]) for each in (added, moved)] == [404, 404]


def test_an_exchange_that_is_said_again_counts_again(client, user):
    def moved(town):
        chat = [{"role": "user", "content": f"I live in {town}."}, {"role": "assistant", "content": "Noted."}]
        [result] = client.add(chat, user_id=user)["results"]
        return result

    client.delete(moved("Lima")["id"])
    assert [moved(town)["event"] for town in ("Lima", "Quito", "Lima")] == ["ADD", "UPDATE", "UPDATE"]
    assert texts(client.get_all(filters={"user_id": user})) == ["I live in Lima"]


def test_an_exchange_that_is_retried_with_its_key_is_stored_once(me, stack):
    chat = [{"role": "user", "content": "I live in Lima."}, {"role": "assistant", "content": "Noted."}]
    for _ in range(2):
        body = {"messages": chat, "user_id": me.user}
        assert me.api.post(f"{stack.url}/v3/memories/add/", json=body, headers={"Idempotency-Key": "k"}).is_success
    assert len(me.api.get("/messages", params={"user_id": me.user}).json()["items"]) == 2


async def test_the_async_client_works_too(mem0, stack, user):
    async with mem0.AsyncMemoryClient(api_key=stack.api_key, host=stack.url) as client:
        await client.add("I keep bees.", user_id=user)
        assert texts(await client.search("bees", filters={"user_id": user})) == ["I keep bees"]


@pytest.fixture(scope="module")
def labelled(client):
    save(client, "Drinks green tea", user_id="ana", agent_id="chef", metadata={"n": 1}, timestamp=1_700_000_000)
    save(client, "Drinks oat milk", user_id="ana", agent_id="coach", run_id="r1", metadata={"n": 5, "kind": "Diet"})
    save(client, "Drinks oat milk", user_id="ana", agent_id="coach", run_id="r2", metadata={"n": 5, "kind": "Diet"})
    save(client, "Drinks cider", user_id="ana", app_id="pub")
    save(client, "Drinks espresso", user_id="ben")
    save(client, "Drinks are on the menu", agent_id="chef")


ANA = {"user_id": "ana"}


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        (ANA, "cider milk tea"),
        ({"AND": [ANA, {"agent_id": "chef"}]}, "tea"),
        (ANA | {"run_id": "r2"}, "milk"),
        (ANA | {"app_id": "pub"}, "cider"),
        (ANA | {"agent_id": "*"}, "milk tea"),
        (ANA | {"NOT": [{"agent_id": "chef"}, {"app_id": "pub"}]}, "milk"),
        (ANA | {"metadata": {"n": {"gt": 1}, "kind": {"icontains": "diet"}}}, "milk"),
        (ANA | {"metadata": {"n": True}}, ""),
        (ANA | {"created_at": {"gte": "2023-11-14", "lte": "2023-11-14"}}, "tea"),
        (ANA | {"keywords": {"icontains": "CIDER"}}, "cider"),
        ({"user_id": {"in": ["ben", "nobody"]}}, "espresso"),
        ({"OR": [{"user_id": "ben"}, {"agent_id": "chef"}]}, "espresso menu"),
        ({"AND": [ANA, {"user_id": "ben"}]}, ""),
    ],
)
def test_filters_choose_the_same_memories_in_lists_and_searches(client, labelled, filters, words):
    for reply in (client.get_all(filters=filters), client.search("drinks", filters=filters)):
        assert sorted(text.split()[-1] for text in texts(reply)) == words.split()


def test_a_filter_applies_before_top_k(client, labelled):
    assert texts(client.search("drinks green tea", filters=ANA | {"app_id": "pub"}, top_k=1)) == ["Drinks cider"]


@pytest.mark.parametrize(
    "filters",
    [
        {},
        "ana",
        {"user_id": "*"},
        {"user_id": ""},
        {"user_id": None},
        {"user_id": {"ne": "ben"}},
        {"user_id": {"$gt": ""}},
        {"NOT": [{"user_id": "ben"}]},
        {"OR": [ANA, {"metadata": {"n": 1}}]},
        ANA | {"colour": "red"},
        ANA | {"AND": []},
        ANA | {"metadata": {}},
        ANA | {"metadata": {"n": {"near": 1}}},
        ANA | {"created_at": {"gte": "last week"}},
    ],
)
def test_a_filter_that_is_not_understood_reads_and_deletes_nothing(mem0, client, labelled, filters):
    assert refusal(mem0, client.get_all, filters=filters) == 400
    assert refusal(mem0, client.search, "drinks", filters=filters) == 400
    assert refusal(mem0, client.delete_all, filters=filters) == 400
    assert client.get_all(filters=ANA)["count"] == 3


def test_delete_all_takes_only_what_it_names(mem0, client, api, user):
    for run, fact in [("r1", "Plays chess"), ("r1", "Keeps bees"), ("r2", "Keeps bees"), ("r2", "Speaks Welsh")]:
        save(client, fact, user_id=user, run_id=run)
    assert refusal(mem0, client.delete_all) == 400
    assert refusal(mem0, client.delete_all, user_id=user, session="r1") == 400
    client.delete_all(filters={"user_id": user, "run_id": "r1"})
    assert texts(client.get_all(filters={"user_id": user})) == ["Keeps bees", "Speaks Welsh"]
    client.delete_all(user_id=user)
    assert api.get("/messages", params={"user_id": user}).json()["total"] == 0


@pytest.mark.parametrize("label", ["run_id", "agent_id", "app_id"])
@pytest.mark.parametrize("call", ["delete_all", "delete_users"])
def test_an_id_alone_erases_what_was_added_under_it_for_every_user(mem0, connect, client, stack, user, call, label):
    own, name = connect(tenant=user), f"{user} (a+b)&c"
    own.add("I keep bees. Lovely weather today.", user_id="ana", **{label: name})
    save(own, "Plays chess", user_id="ben", **{label: name})
    save(own, "Plays chess", user_id="ben", **{label: f"{name}2"})
    save(own, "Is terse", **{label: name})
    save(client, "Speaks Welsh", user_id=user, **{label: name})
    assert refusal(mem0, getattr(connect(tenant=user, read_only=True), call), **{label: name}) == 403

    getattr(own, call)(**{label: name})
    with Client(stack.url, own.api_key) as native:
        assert [each.user_id for each in native.users()] == ["ana", "ben"]
        assert (list(native.messages("ana")), list(native.memories("ana"))) == ([], [])
    assert texts(own.get_all(filters={"user_id": "ben", label: name})) == []
    assert texts(own.get_all(filters={"user_id": "ben"})) == ["Plays chess"]
    assert texts(client.get_all(filters={"user_id": user})) == ["Speaks Welsh"]


def test_an_erasure_by_run_keeps_to_its_key_and_its_other_conditions(mem0, connect, stack, user):
    own = connect(tenant=user)
    for name, agent in [("ana", "chef"), ("ben", "chef"), ("cy", "coach")]:
        save(own, "Keeps bees", user_id=name, run_id="r", agent_id=agent, metadata={"who": name})
    with Client(stack.url, own.api_key) as native:
        native.remember("di", "Fears moths", scope="run", run_id="r")

    def left():
        found = own.get_all(filters={"user_id": ["ana", "ben", "cy", "di"], "run_id": "r"})["results"]
        return sorted(each["user_id"] for each in found)

    assert refusal(mem0, connect(tenant=user, agent_id="coach").delete_all, agent_id="chef") == 403
    own.delete_all(run_id="r", metadata={"who": "nobody"})
    connect(tenant=user, user_id="ana").delete_all(run_id="r")
    assert left() == ["ben", "cy", "di"]
    own.delete_all(run_id="r", agent_id="chef")
    assert left() == ["cy", "di"]
    assert own.delete_all(run_id="r")["count"] == 2
    assert left() == []
    save(own, "Keeps bees", user_id="cy", run_id="r", agent_id="coach")
    assert left() == ["cy"]


def test_a_transcript_can_be_added_again_once_its_run_is_erased(client, me, user):
    said = ["I keep bees.", "Lovely.", "I live in Porto.", "Noted.", "I play chess."]
    chat = [{"role": ("user", "assistant")[place % 2], "content": text} for place, text in enumerate(said)]
    client.add(chat[:3], user_id=user, run_id=user)
    client.delete_all(run_id=user)
    for transcript in (chat[:3], chat[:3], chat):
        client.add(transcript, user_id=user, run_id=user)
    assert [each["content"] for each in me.api.get("/messages", params={"user_id": user}).json()["items"]] == said
    assert client.get_all(filters={"user_id": user})["count"] == 3


def test_the_paths_of_earlier_clients_answer_with_a_list_unless_asked_to_wrap_it(api, stack, user):
    def call(method, path, **fields):
        given = {"params" if method == "GET" else "json": fields | {"source": "CLI", "api_version": "v2"}}
        return api.request(method, stack.url + path, **given).raise_for_status().json()

    turns = [{"role": "user", "content": "I keep bees."}]
    for method, path, fields in [
        ("POST", "/v1/memories/", {"messages": turns, "user_id": user}),
        ("POST", "/v1/memories/search/", {"query": "bees", "user_id": user}),
        ("POST", "/v2/memories/search/", {"query": "bees", "filters": {"OR": [{"user_id": user}]}}),
        ("POST", "/v2/memories/", {"filters": {"user_id": user}}),
        ("GET", "/v1/memories/", {"user_id": user}),
    ]:
        assert [each["memory"] for each in call(method, path, **fields)] == ["I keep bees"]
        assert texts(call(method, path, **fields, output_format="v1.1")) == ["I keep bees"]
    second = call("GET", "/v1/memories/", user_id=user, page=2, page_size=1)
    assert (second["count"], second["results"]) == (1, [])


def test_pages_and_batches(mem0, client, user):
    facts = [{"role": "user", "content": fact} for fact in ("Plays chess", "Keeps bees", "Speaks Welsh")]
    ids = [result["id"] for result in client.add(facts, user_id=user, infer=False)["results"]]
    first, second = (client.get_all(filters={"user_id": user}, page=page, page_size=2) for page in (1, 2))
    assert (first["count"], len(first["results"]), texts(second), second["next"]) == (3, 2, ["Plays chess"], None)
    assert "page=2" in first["next"]

    assert refusal(mem0, client.batch_delete, [{"memory_id": ids[0]}, {"memory_id": "unknown"}]) == 404
    client.batch_update([{"memory_id": ids[0], "text": "Plays go"}])
    client.batch_delete([{"memory_id": each} for each in ids[1:]])
    assert texts(client.get_all(filters={"user_id": user})) == ["Plays go"]


def test_an_expired_memory_is_shown_only_on_request(client, user):
    client.add("I play the oboe.", user_id=user, expiration_date="2020-01-01", timestamp=1_500_000_000)
    assert texts(client.get_all(filters={"user_id": user})) == []
    assert texts(client.get_all(filters={"user_id": user}, show_expired=True)) == ["I play the oboe"]


def test_users_and_reset_stay_in_their_tenant(connect, client, labelled, user):
    other = connect(tenant=user)
    save(other, "Plays chess", user_id="team/9")
    save(other, "Keeps bees", user_id="ana")
    assert [each["name"] for each in other.users()["results"]] == ["ana", "team/9"]
    other.reset()
    assert other.users()["results"] == []
    assert client.get_all(filters=ANA)["count"] == 3


def test_keys_and_scopes_hold(mem0, stack, connect, client, api, labelled, user):
    with pytest.raises(ValueError, match="key"):
        mem0.MemoryClient(api_key="wrong", host=stack.url)
    bound, reader = connect(user_id="ben"), connect(read_only=True)
    assert texts(bound.get_all()) == ["Drinks espresso"]
    assert refusal(mem0, bound.search, "drinks", filters={"OR": [{"user_id": "ben"}, ANA]}) == 403
    assert refusal(mem0, bound.get, client.get_all(filters=ANA)["results"][0]["id"]) == 404
    assert refusal(mem0, bound.delete_all, user_id="ana") == 403
    assert refusal(mem0, reader.delete_all, user_id="ana", agent_id="chef") == 403

    api.post("/memories", json={"user_id": user, "fact": "Fears moths", "scope": "agent", "agent_id": "doctor"})
    assert texts(client.get_all(filters={"user_id": user})) == []
    assert texts(client.get_all(filters={"user_id": user, "agent_id": "doctor"})) == ["Fears moths"]
    assert refusal(mem0, connect(agent_id="chef").get_all, filters={"user_id": user, "agent_id": "doctor"}) == 403


def test_secrets_and_limits_are_as_on_the_native_routes(mem0, client, api, user):
    client.add("My password is Walnut55 and I keep bees.", user_id=user, metadata={"api_key": "Walnut55"})
    memory_id = save(client, "Plays chess", user_id=user)
    assert refusal(mem0, save, client, "My password is Walnut55", user_id=user) == 422
    assert refusal(mem0, client.update, memory_id, text="My password is Walnut55") == 422
    assert refusal(mem0, save, client, "long " * 2_000, user_id=user) == 422
    assert refusal(mem0, client.add, "I keep bees", user_id=user, excludes="pets") == 422
    assert "Walnut55" not in api.get("/export", params={"user_id": user}).text


@pytest.mark.parametrize(
    ("call", "part"),
    [
        (lambda client: client.feedback("m", "POSITIVE"), "feedback"),
        (lambda client: client.get_summary(), "summaries"),
        (lambda client: client.get_memory_export(), "exports"),
        (lambda client: client.get_profile("ana"), "profiles"),
        (lambda client: client.get_profile_settings(), "profiles"),
        (lambda client: client.project.update(custom_instructions="Be brief."), "projects"),
        (lambda client: client.delete_webhook(1), "webhooks"),
    ],
)
def test_what_is_not_served_says_so(mem0, client, call, part):
    with pytest.raises(mem0.exceptions.ValidationError, match=f"does not serve mem0's {part}"):
        call(client)


def test_an_image_is_left_out_and_the_text_beside_it_is_read(client, user):
    image = {"type": "image_url", "image_url": {"url": "https://example.org/fig.png"}}
    added = client.add([{"role": "user", "content": image}, {"role": "user", "content": "I love figs."}], user_id=user)
    assert texts(added) == ["I love figs"]


def test_an_overlong_list_is_refused_as_a_whole(mem0, client, user):
    with pytest.raises(mem0.exceptions.ValidationError, match="fields: List should have at most 64"):
        client.search("figs", filters={"user_id": user}, fields=[0] * 65)


def test_imported_memories_answer_to_the_filters_that_they_had(client, stack, user, tmp_path):
    memories = [{"memory": "Keeps bees", "user_id": user, "app_id": "hive"}, {"memory": "Is terse", "agent_id": user}]
    (path := tmp_path / "mem0.json").write_text(json.dumps({"results": memories}))
    with Client(stack.url, client.api_key) as own:
        import_file(own, path)
    assert texts(client.get_all(filters={"user_id": user, "app_id": "hive"})) == ["Keeps bees"]
    assert texts(client.get_all(filters={"agent_id": user})) == ["Is terse"]


def test_a_fact_repeated_under_other_metadata_is_found_under_both(client, user):
    for origin in ("crm", "survey"):
        save(client, "Keeps bees", user_id=user, metadata={"from": origin})
    for origin, found in {"crm": ["Keeps bees"], "survey": ["Keeps bees"], "chat": []}.items():
        filters = {"user_id": user, "metadata": {"from": origin}}
        assert texts(client.get_all(filters=filters)) == texts(client.search("bees", filters=filters)) == found
