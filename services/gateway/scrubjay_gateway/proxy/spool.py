"""Keeps the exchanges that still wait when the gateway stops, for its next start.

They could not be screened yet, so they are encrypted, and their file goes as soon as it is read.
"""

import base64
import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import structlog
from cryptography.fernet import Fernet, InvalidToken
from pydantic import SecretStr

SUFFIX = ".unstored"


class Spool:
    def __init__(self, home: Path, operators_key: SecretStr) -> None:
        key = hashlib.blake2b(operators_key.get_secret_value().encode(), digest_size=32, person=b"spool").digest()
        self._home, self._cipher = home, Fernet(base64.urlsafe_b64encode(key))

    def put(self, data: bytes) -> None:
        """Raises `OSError` where there is no home, as in a container."""
        path = self._home / f"{uuid4().hex}{SUFFIX}"
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(self._cipher.encrypt(data))

    def take(self) -> Iterator[bytes]:
        for path in self._home.glob(f"*{SUFFIX}"):
            # Of gateways that share a home, the one that deletes a file has it.
            with suppress(FileNotFoundError):
                token = path.read_bytes()
                path.unlink()
                try:
                    yield self._cipher.decrypt(token)
                except InvalidToken:
                    structlog.get_logger().error("the chat proxy's waiting exchanges are damaged, or another key's")
