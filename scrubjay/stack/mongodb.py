"""A local MongoDB: a replica set of one node, because transactions need a replica set."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from pymongo import MongoClient
from pymongo.errors import OperationFailure, PyMongoError

from scrubjay.stack import private
from scrubjay.stack.ports import LOOPBACK, free_port, listening
from scrubjay.stack.supervisor import Supervisor

USER = "scrubjay"
ALREADY_INITIALIZED = 23
OPTIONS = (
    f"--bind_ip={LOOPBACK}",
    "--nounixsocket",
    "--quiet",
    "--wiredTigerCacheSizeGB=0.25",
    "--oplogSize=128",
    "--slowOpSampleRate=0",  # The log of a slow operation quotes its documents.
    "--setParameter=diagnosticDataCollectionEnabled=false",
    "--setParameter=enableLocalhostAuthBypass=false",
    "--setParameter=transactionLifetimeLimitSeconds=20",  # How long a killed writer can hold up its user.
)


class MongoDB:
    def __init__(self, folder: Path, programs: Path) -> None:
        self._folder = private.folder(folder)
        self._programs = programs
        self._key = private.secret(folder / "keyfile")
        self._password = private.secret(folder / "password")
        self.port = free_port()
        self.url = f"mongodb://{USER}:{self._password}@{LOOPBACK}:{self.port}/?replicaSet=scrubjay"

    def start(self, supervisor: Supervisor) -> None:
        data = private.folder(self._folder / "data")
        command: list[str | Path] = [self._programs / "mongod", "--dbpath", data, "--keyFile", self._folder / "keyfile"]
        # A bare environment: GLIBC_TUNABLES, for one, can make mongod refuse a recent Linux.
        supervisor.start(
            "mongodb", [*command, f"--port={self.port}", "--replSet=scrubjay", *OPTIONS], {"PATH": os.defpath}
        )

    def wait_until_ready(self, supervisor: Supervisor) -> None:
        supervisor.wait_for(lambda: None if listening(self.port) else "MongoDB is not listening")
        # Signing in with the key file works before any user exists, so the server is never open to others.
        client: MongoClient[dict[str, Any]] = MongoClient(
            LOOPBACK, self.port, directConnection=True, username="__system", password=self._key, authSource="local"
        )
        with client:
            config = {"_id": "scrubjay", "version": 1, "members": [{"_id": 0, "host": f"{LOOPBACK}:{self.port}"}]}
            try:
                client.admin.command("replSetInitiate", config)
            except OperationFailure as error:
                if error.code != ALREADY_INITIALIZED:
                    raise
                # The stored configuration names the port of the last run.
                client.admin.command("replSetReconfig", config, force=True)
            supervisor.wait_for(
                lambda: None if client.admin.command("hello")["isWritablePrimary"] else "MongoDB has no primary"
            )
            exists = client.admin.command("usersInfo", USER)["users"]
            client.admin.command("updateUser" if exists else "createUser", USER, pwd=self._password, roles=["root"])


def is_upgrading(url: str, namespace: str) -> bool:
    """Whether the services are still converting what an earlier release stored, which takes as long as it is large."""
    with suppress(PyMongoError), MongoClient[dict[str, object]](url, serverSelectionTimeoutMS=2_000) as client:
        return "upgrading_from" in (client[namespace].meta.find_one({"_id": "format"}) or {})
    return False
