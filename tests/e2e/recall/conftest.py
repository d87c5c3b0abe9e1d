import pytest


class Chat:
    """One user's calls."""

    def __init__(self, api, user):
        self.api, self.user = api, user

    def _post(self, path, **body):
        return self.api.post(path, json={"user_id": self.user} | body).raise_for_status().json()

    def say(self, *turns, **options):
        messages = [{"role": "user"} | (turn if isinstance(turn, dict) else {"content": turn}) for turn in turns]
        return [
            result["memory"] for result in self._post("/messages", messages=messages, wait=True, **options)["results"]
        ]

    def remember(self, fact, **options):
        return self._post("/memories", fact=fact, **options)["memory"]

    def edit(self, memory, **changes):
        self.api.put(f"/memories/{memory['id']}", json=changes).raise_for_status()

    def search(self, query, **options):
        return self._post("/search", query=query, **options)

    def facts(self, query, **options):
        return [memory["fact"].rstrip(".") for memory in self.search(query, **options)["memories"]]

    def context(self, query=None, **options):
        return self._post("/context", query=query, **options)


@pytest.fixture
def chat(api, user):
    return Chat(api, user)


@pytest.fixture
def team(api, user):
    return Chat(api, f"team-of-{user}")
