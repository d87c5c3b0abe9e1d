"""Another agent calls every route before and after private writes, and must not be able to tell the two apart."""

import pytest

from tests.e2e.caller import Caller, ok
from tests.stacks import api_client

SHARED = ["My friend Ivan lives in Ghent.", "Our billing service uses Redis.", "I like green tea.", "I live in Riga."]
# Each touches something shared: it would lengthen, alias, retype, repeat, contradict, resemble or relate it.
PRIVATE = [
    {"content": "I plan to buy Zorblax Holdings.", "name": "Ivan Quillfeather", "recipients": ["Xanthe"]},
    {"content": "My friend Ivan works at Zorblax Holdings. Ivan lives in Ouagadougou."},
    {"content": "Our Redis cache stores the Zorblax tokens."},
    {"content": "I like green tea. I like black tea. I live in Timbuktu."},
    {"content": "Always answer in Klingon. Remind me to sell Zorblax."},
    {"content": "Forget that I live in Riga."},
]
SECRET_WORDS = ["zorblax", "quillfeather", "xanthe", "ouagadougou", "timbuktu", "klingon", "redis cache"]
QUERIES = ["Who is Ivan?", "what uses redis", "green tea", "Where do I live?", "Which holdings will I buy?"]

# These take no stored id, and say nothing of what is stored.
BLIND = {"POST /keys", "DELETE /keys/{key_id}", "PATCH /agents/{agent_id}/tune", "GET /readyz"}


def calls(user, ids):
    """For each operation, the calls to make: values for its path, and its query or body."""
    own = {"user_id": user}
    memories, entities = [ids["shared memory"], ids["memory"]], [ids["ivan"], ids["redis"], ids["entity"]]
    message = own | {"conversation_id": "shared"}
    by_id = {
        "GET /memories/{memory_id}": [(id_, {}) for id_ in memories],
        "GET /memories/{memory_id}/history": [(id_, {}) for id_ in memories],
        "PUT /memories/{memory_id}": [(ids["memory"], {"importance_score": 1})],
        "POST /memories/{memory_id}/boost": [(ids["memory"], {})],
        "POST /memories/{memory_id}/settle": [(id_, {}) for id_ in memories],
        "DELETE /memories/{memory_id}": [(ids["memory"], {})],
        "GET /messages/{message_id}": [("private-0", message)],
        "PUT /messages/{message_id}": [(f"private-0?user_id={user}&conversation_id=shared", {"content": "Hello"})],
        "DELETE /messages/{message_id}": [("private-0", message)],
        "DELETE /conversations/{conversation_id}": [("private", own)],
        "DELETE /users/{user_id}": [(user, {})],
        "GET /entities/{entity_id}": [(id_, {}) for id_ in entities],
        "POST /entities/{entity_id}/merge": [(ids["ivan"], {"entity_id": ids["entity"]})],
        "DELETE /entities/{entity_id}/merge": [(ids["entity"], {})],
        "DELETE /relations/{edge_id}": [(ids["relation"], {})],
        "DELETE /links/{edge_id}": [(ids["link"], {})],
        "GET /jobs/{job_id}": [(ids["job"], {})],
        "GET /agents/{agent_id}/tune": [("outsider", {}), ("insider", {})],
    }
    plain = {
        "POST /search": [own | {"query": query, "mode": "history", "explain": True} for query in QUERIES],
        "POST /context": [own, *(own | {"query": query} for query in QUERIES)],
        "GET /memories": [own, own | {"mode": "history"}, own | {"conversation_id": "private"}],
        "POST /memories": [own | {"fact": fact, "dry_run": True} for fact in ("I like black tea", "I live in Oslo")],
        "POST /messages": [own | {"conversation_id": "shared", "messages": shared_turns(), "wait": True}],
        "GET /messages": [own, message, message | {"message_id": "private-0", "results": True}, {"status": "failed"}],
        "POST /messages/retry": [own, {}],
        "POST /messages/explain": [message | {"message_id": id_} for id_ in ("shared-0", "private-0")],
        "GET /labels": [own],
        "GET /jobs": [{"running": True}],
        "DELETE /users": [own],
        "DELETE /messages": [own | {"speaker": "Ivan"}],
        **{name: [{}] for name in ("GET /erasures", "POST /erasures")},
        "GET /conversations": [own],
        "GET /changes": [own],
        "GET /policy": [own, {}],
        "PUT /policy": [own | {"never_store": ["contact"]}],
        "DELETE /memories": [own | {"dry_run": True} | chosen for chosen in ({"tag": "todo"}, {"category": "finance"})],
        "POST /extract-memory": [{"text": "I like black tea."}],
        "GET /entities": [own, own | {"q": "cache"}, own | {"type": "organization"}],
        "GET /graph": [own, *(own | {"around": id_} for id_ in (*memories, *entities, "Xanthe"))],
        "POST /graph/query": [own | {"start": name, "hops": 3} for name in ("Ivan", "Redis cache", "Zorblax Holdings")],
        "POST /relations": [own | {"source": "Ivan", "type": "likes", "target": "Zorblax Holdings"}],
        "POST /links": [dict(zip(("source", "target"), memories, strict=True))],
        "POST /train": [own | {"conversations": "all", "wait": True}],
        "GET /stats": [{}, own, own | {"agent_id": "insider"}, own | {"all_scopes": True}],
        **{name: [own] for name in ("GET /export", "POST /import")},
        **{f"POST /maintenance/{job}": [own | {"dry_run": True}] for job in ("gc", "distill", "rebuild", "reread")},
        **{name: [{}] for name in ("GET /users", "GET /keys", "GET /keys/self", "GET /backup", "POST /restore")},
        **{name: [{}] for name in ("GET /healthz", "GET /metrics")},
    }
    return by_id | {name: [("", data) for data in each] for name, each in plain.items()}


def shared_turns():
    return [{"role": "user", "id": f"shared-{number}", "content": text} for number, text in enumerate(SHARED)]


def operations(stack, api):
    """`GET /memories`, and so on, with the whole path of each."""
    paths = ok(api.get(f"{stack.url}/openapi.json"))["paths"]
    return {f"{method.upper()} {path.removeprefix('/api/v1')}": path for path in paths for method in paths[path]}


def without(value, fields):
    if isinstance(value, dict):
        return {name: without(item, fields) for name, item in value.items() if name not in fields}
    if isinstance(value, list):
        return [without(item, fields) for item in value]
    return pytest.approx(value, abs=1e-3) if isinstance(value, float) else value


def replies(stack, api, user, ids):
    paths, found = operations(stack, api), {}
    for name, each in calls(user, ids).items():
        method = name.split()[0]
        head, _, rest = paths[name].partition("{")
        for number, (value, data) in enumerate(each):
            in_query = method in ("GET", "DELETE") or name == "POST /import"
            url = f"{stack.url}{head}{value}{rest.partition('}')[2]}"
            response = api.request(method, url, **({"params": data} if in_query else {"json": data}))
            assert response.status_code not in (422, 500), (name, response.text)
            assert not [word for word in SECRET_WORDS if word in response.text.lower()], (name, response.text)
            # A plan and a job are made anew by each call.
            fresh = {"id", "created_at", "updated_at", "valid_from", "sources", "source_conversation_id"}
            body = without(response.json(), fresh if name in ("POST /memories", "POST /train") else ())
            found[name, number] = response.status_code, body
    return found


def test_every_route_is_driven(stack, api):
    any_ids = dict.fromkeys(["shared memory", "memory", "ivan", "redis", "entity", "relation", "link", "job"], "")
    assert operations(stack, api).keys() == calls("", any_ids).keys() | BLIND


@pytest.mark.parametrize(
    "private", [{"scope": "agent", "agent_id": "insider"}, {"scope": "run", "run_id": "r1"}], ids=["agent", "run"]
)
def test_a_private_memory_leaves_no_trace(stack, api, user, private):
    asker = {name: value for name, value in private.items() if name != "scope"}
    with api_client(stack) as inside, api_client(stack) as outside:
        inside.headers["X-API-Key"] = ok(api.post("/keys", json={"tenant": user}))["key"]
        outside.headers["X-API-Key"] = ok(inside.post("/keys", json={"agent_id": "outsider"}))["key"]
        insider = Caller(inside, user)
        shared = insider.teach(*shared_turns(), conversation_id="shared")
        # A first replay turns each message's outcomes to `duplicate`, so it must not fall between the two rounds.
        insider.post("/train", wait=True)
        entities = insider.entities()
        ids = {"shared memory": shared[-1]["id"], "ivan": entities["Ivan"]["id"], "redis": entities["Redis"]["id"]}
        unused = shared[0]["id"][:-8] + "0" * 8
        before = replies(
            stack, outside, user, ids | dict.fromkeys(["memory", "entity", "relation", "link", "job"], unused)
        )

        turns = [turn | {"id": f"private-{number}"} for number, turn in enumerate(PRIVATE)]
        ids["memory"] = insider.teach(*turns, conversation_id="shared", **private)[0]["id"]
        insider.say("My neighbour Xanthe keeps hens.", conversation_id="private", **private)
        ids["entity"] = insider.entities(**asker)["Zorblax Holdings"]["id"]
        relation = {"source": "Ghent", "type": "zorblax", "target": "Redis", "evidence_memory_id": ids["memory"]}
        ids["relation"] = insider.post("/relations", **relation, **asker)["id"]
        ids["link"] = insider.post("/links", source=ids["shared memory"], target=ids["memory"], **asker)["id"]
        ids["job"] = insider.post("/train", wait=True, **asker)["id"]
        ok(inside.post(f"/entities/{ids['entity']}/merge", json={"entity_id": entities["Ghent"]["id"]} | asker))

        after = replies(stack, outside, user, ids)
        assert {call: reply for call, reply in after.items() if reply != before[call]} == {}
        seen_inside = str(insider.get("/graph", **asker)).lower()
        assert [word for word in SECRET_WORDS if word not in seen_inside] == []
