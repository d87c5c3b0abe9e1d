"""What is checked before anything starts, so that the common faults get one clear line."""

import asyncio
import errno
import logging
import re
import socket

import aio_pika
from pymongo import MongoClient
from pymongo.errors import PyMongoError

from scrubjay.bus import credentials
from scrubjay.faults import Misconfigured
from scrubjay.settings import Settings
from scrubjay.stack import platforms
from scrubjay.stack.supervisor import StackError

CONNECT_SECONDS = 10


def check_platform() -> None:
    if reason := platforms.unsupported_system():
        raise StackError(reason)


def check_processor() -> None:
    if reason := platforms.missing_instructions():
        raise StackError(reason)


def check_port(settings: Settings) -> None:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StackError(f"Port {settings.port} is in use. Choose another with SCRUBJAY_PORT.") from None
        raise StackError(f"Cannot listen where SCRUBJAY_HOST and SCRUBJAY_PORT say: {error.strerror}") from None


def check_mongodb(url: str) -> None:
    try:
        with MongoClient[dict[str, object]](url, serverSelectionTimeoutMS=CONNECT_SECONDS * 1000) as client:
            client.admin.command("ping")
    except (PyMongoError, ValueError) as error:
        cause = re.split(r" \(configured timeouts|, full error", str(error))[0]
        raise StackError(f"Cannot use the MongoDB in SCRUBJAY_MONGO_URL: {cause}") from None


def check_rabbitmq(url: str) -> None:
    logging.getLogger("aiormq").setLevel(logging.CRITICAL)  # It would print the cause a second time.
    try:
        credentials.check_form(url)
        if reason := asyncio.run(credentials.refusal(url, CONNECT_SECONDS)):
            raise StackError(reason)
    except Misconfigured as error:
        raise StackError(str(error)) from None
    except (aio_pika.AMQPException, OSError, ValueError) as error:
        raise StackError(f"Cannot use the RabbitMQ in SCRUBJAY_AMQP_URL: {str(error) or 'no answer'}") from None
