"""Helpers for whatever drives a running stack: tests, the chaos run and benchmarks."""

import time
from contextlib import suppress

import httpx
import psutil
from pymongo import MongoClient


def api_client(stack):
    return httpx.Client(base_url=f"{stack.url}/api/v1", headers={"X-API-Key": stack.api_key}, timeout=60)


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


def drop_namespace(settings):
    with MongoClient(settings.mongo_url.get_secret_value()) as mongo:
        mongo.drop_database(settings.namespace)
