"""Helpers for whatever drives a running stack: tests, the chaos run and benchmarks."""

import time
from contextlib import contextmanager, suppress

import httpx
import psutil
from pymongo import MongoClient

from scrubjay.stack.namespaces import drop_namespace as drop_namespace


def api_client(stack):
    return httpx.Client(base_url=f"{stack.url}/api/v1", headers={"X-API-Key": stack.api_key}, timeout=60)


def tenant_client(stack, tenant):
    with api_client(stack) as operator:
        key = operator.post("/keys", json={"tenant": tenant}).raise_for_status().json()["key"]
    client = api_client(stack)
    client.headers["X-API-Key"] = key
    return client


def say(api, user, *texts, **options):
    messages = [{"role": "user", "content": text} for text in texts]
    return api.post("/messages", json={"user_id": user, "messages": messages} | options)


def counts(api, user):
    return api.get("/stats", params={"user_id": user}).raise_for_status().json()["messages"]


@contextmanager
def database(stack):
    with MongoClient(stack.settings.mongo_url.get_secret_value()) as mongo:
        yield mongo[stack.settings.namespace]


def fail_messages(stack, **fields):
    """Marks the stored messages that have these fields as failed."""
    with database(stack) as db:
        failure = {"$set": {"status": "failed", "error": "the parser gave up"}}
        assert db.messages.update_many(fields, failure).modified_count


def eventually(check, seconds=90):
    """The first true value of `check()`. The limit only keeps a broken run from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"still {value!r} after {seconds} s"
        time.sleep(0.1)
    return value


def survivors(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive
