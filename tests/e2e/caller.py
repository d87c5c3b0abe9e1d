"""One user's calls, in few words."""

from dataclasses import dataclass

import httpx


def ok(response):
    assert response.is_success, f"{response.request.url}: {response.status_code} {response.text}"
    return response.json() if response.content else None


@dataclass
class Caller:
    api: httpx.Client
    user: str

    def get(self, path, **params):
        return ok(self.api.get(path, params={"user_id": self.user} | params))

    def post(self, path, **body):
        return ok(self.api.post(path, json={"user_id": self.user} | body))

    def say(self, *turns, **options):
        messages = [{"role": "user"} | (turn if isinstance(turn, dict) else {"content": turn}) for turn in turns]
        return [
            result["memory"] for result in self.post("/messages", messages=messages, wait=True, **options)["results"]
        ]

    def remember(self, fact, **options):
        return self.post("/memories", fact=fact, **options)["memory"]

    def edit(self, memory, **changes):
        ok(self.api.put(f"/memories/{memory['id']}", json=changes))

    def search(self, query, **options):
        return self.post("/search", query=query, **options)

    def facts(self, query, **options):
        return [memory["fact"].rstrip(".") for memory in self.search(query, **options)["memories"]]

    def context(self, query=None, **options):
        return self.post("/context", query=query, **options)

    def entities(self, **params):
        return {entity["name"]: entity for entity in self.get("/entities", **params)["items"]}

    def file(self, name):
        return ok(self.api.get(f"/entities/{self.entities()[name]['id']}"))

    def edges(self, **params):
        """By their ends' labels. Fails on one that dangles."""
        graph = self.get("/graph", **params)
        label = {node["id"]: node["label"] for node in graph["nodes"]}
        assert len(label) == len(graph["nodes"])
        return {(label[edge["source"]], edge["type"], label[edge["target"]]): edge for edge in graph["edges"]}
