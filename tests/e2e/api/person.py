"""One user's side of the API, so that tests read as stories."""

from dataclasses import dataclass

import httpx


def turn(content, role="user", **fields):
    return {"role": role, "content": content, **fields}


def reply(content, **fields):
    return turn(content, "assistant", **fields)


@dataclass
class Person:
    api: httpx.Client
    id: str

    def post(self, path, headers=None, **body):
        return self.api.post(path, json={"user_id": self.id} | body, headers=headers)

    def call(self, method, path, json=None, **query):
        return self.api.request(method, path, json=json, params={"user_id": self.id} | query)

    def get(self, path, **query):
        return self.call("GET", path, **query).raise_for_status().json()

    def send(self, *turns, **options):
        messages = [turn(item) if isinstance(item, str) else item for item in turns]
        return self.post("/messages", messages=messages, **{"wait": True} | options)

    def say(self, *turns, **options):
        return self.send(*turns, **options).raise_for_status().json()

    def outcomes(self, *turns, **options):
        return [result["outcome"] for result in self.say(*turns, **options)["results"]]

    def remember(self, fact, **options):
        return self.post("/memories", fact=fact, **options).raise_for_status().json()

    def job(self, path, **options):
        job = self.post(path, wait=True, **options).raise_for_status().json()
        assert job["status"] == "done", job
        return job

    def search(self, query, **options):
        return self.post("/search", query=query, **options).raise_for_status().json()

    def memories(self, **query):
        return self.get("/memories", **query)["items"]

    def memory(self, words, **query):
        [found] = [memory for memory in self.memories(**query) if words in memory["fact"]]
        return found

    def facts(self, **query):
        return sorted(memory["fact"].rstrip(".") for memory in self.memories(**query))

    def texts(self, **query):
        return [message["content"] for message in self.get("/messages", **query)["items"]]

    def edit(self, memory, **changes):
        return self.api.put(f"/memories/{memory['id']}", json=changes)

    def erase(self, memory):
        assert self.api.delete(f"/memories/{memory['id']}").status_code == 204

    def export(self):
        return self.call("GET", "/export").raise_for_status().text
