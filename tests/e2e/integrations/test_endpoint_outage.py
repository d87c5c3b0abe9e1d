from tests.openai_server import openai_server
from tests.stacks import api_client, eventually


def test_search_outlives_the_endpoints_and_writes_wait_for_them(another_stack, user):
    with (
        openai_server(favourite="hives") as server,
        another_stack(
            embedding_url=server.url, embedding_model="bag", rerank_url=server.url, rerank_model="judge"
        ) as stack,
        api_client(stack) as api,
    ):

        def search(query, **options):
            return api.post("/search", json={"user_id": user, "query": query, **options}).json()

        def counts():
            return api.get("/stats", params={"user_id": user}).json()["messages"]

        for fact in ("I like bees", "I sold six hives and a smoker to a man who has bees"):
            api.post("/memories", json={"user_id": user, "fact": fact}).raise_for_status()
        assert search("I like bees")["memories"][0]["fact"] == "I like bees"
        reranked = search("bees", rerank=True, explain=True)
        assert max(reranked["memories"], key=lambda hit: hit["explain"]["rerank"])["fact"].startswith("I sold")
        assert reranked["warnings"] == []

        server.status = 503
        found = search("hives", rerank=True)
        assert found["memories"][0]["fact"].startswith("I sold")
        assert len(found["warnings"]) == 2

        turn = {"role": "user", "content": "I live in Porto."}
        assert api.post("/messages", json={"user_id": user, "messages": [turn]}).status_code == 202
        eventually(lambda: sum("Porto" in str(body) for *_, body in server.requests) >= 2)
        assert counts() == {"pending": 1, "done": 2, "failed": 0}

        server.status = 200
        eventually(lambda: counts()["done"] == 3)
        assert search("Porto")["memories"][0]["fact"] == "I live in Porto"
