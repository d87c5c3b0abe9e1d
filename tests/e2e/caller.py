"""One user's side of the API, so that tests read as stories. A `try_` call returns the response unchecked."""

from dataclasses import dataclass

import httpx

from tests.stacks import eventually


def ok(response):
    assert response.is_success, f"{response.request.url}: {response.status_code} {response.text}"
    return response.json() if response.content else None


def turn(content, role="user", **fields):
    return {"role": role, "content": content, **fields}


def reply(content, **fields):
    return turn(content, "assistant", **fields)


@dataclass
class Caller:
    api: httpx.Client
    user: str

    def try_call(self, method, path, json=None, **query):
        return self.api.request(method, path, json=json, params={"user_id": self.user} | query)

    def try_post(self, path, headers=None, **body):
        return self.api.post(path, json={"user_id": self.user} | body, headers=headers)

    def try_say(self, *turns, **options):
        messages = [turn(item) if isinstance(item, str) else {"role": "user"} | item for item in turns]
        return self.try_post("/messages", messages=messages, **{"wait": True} | options)

    def try_edit(self, memory, **changes):
        return self.api.put(f"/memories/{memory['id']}", json=changes)

    def get(self, path, **query):
        return ok(self.try_call("GET", path, **query))

    def post(self, path, **body):
        return ok(self.try_post(path, **body))

    def say(self, *turns, **options):
        return ok(self.try_say(*turns, **options))

    def outcomes(self, *turns, **options):
        return [result["outcome"] for result in self.say(*turns, **options)["results"]]

    def teach(self, *turns, **options):
        return [result["memory"] for result in self.say(*turns, **options)["results"]]

    def remember(self, fact, **options):
        return self.post("/memories", fact=fact, **options)["memory"]

    def edit(self, memory, **changes):
        return ok(self.try_edit(memory, **changes))

    def erase(self, memory):
        assert self.api.delete(f"/memories/{memory['id']}").status_code == 204

    def set_policy(self, **policy):
        return ok(self.api.put("/policy", json={"user_id": self.user} | policy))

    def settle(self):
        eventually(lambda: not self.get("/stats", all_scopes=True)["messages"]["pending"])

    def job(self, path, **options):
        job = self.post(path, wait=True, **options)
        assert job["status"] == "done", job
        return job

    def search(self, query, **options):
        return self.post("/search", query=query, **options)

    def recalled(self, query, **options):
        return [memory["fact"].rstrip(".") for memory in self.search(query, **options)["memories"]]

    def context(self, query=None, **options):
        return self.post("/context", query=query, **options)

    def memories(self, **query):
        return self.get("/memories", **query)["items"]

    def memory(self, words, **query):
        [found] = [memory for memory in self.memories(**query) if words in memory["fact"]]
        return found

    def facts(self, **query):
        return sorted(memory["fact"].rstrip(".") for memory in self.memories(**query))

    def texts(self, **query):
        return [message["content"] for message in self.get("/messages", **query)["items"]]

    def export(self):
        return self.try_call("GET", "/export").raise_for_status().text

    def entities(self, **query):
        return {entity["name"]: entity for entity in self.get("/entities", **query)["items"]}

    def file(self, name):
        return ok(self.api.get(f"/entities/{self.entities()[name]['id']}"))

    def edges(self, **query):
        """By their ends' labels. Fails on one that dangles."""
        graph = self.get("/graph", **query)
        label = {node["id"]: node["label"] for node in graph["nodes"]}
        assert len(label) == len(graph["nodes"])
        return {(label[edge["source"]], edge["type"], label[edge["target"]]): edge for edge in graph["edges"]}
