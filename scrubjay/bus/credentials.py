"""Tells a broker that refuses our URL from one that is away. aio-pika would try either for ever."""

import asyncio
from collections.abc import Callable

import aio_pika
from aio_pika.connection import make_url
from aio_pika.exceptions import (
    AuthenticationError,
    InvalidFrameError,
    ProbableAuthenticationError,
)

from scrubjay.bus.outages import outages
from scrubjay.faults import Misconfigured, Unavailable, end_service

LOOK_SECONDS = 1
# A broker that is starting or stopping may refuse once.
REFUSALS = 3


def check_form(url: str) -> None:
    if not url.lower().startswith(("amqp://", "amqps://")):
        raise Misconfigured("SCRUBJAY_AMQP_URL must begin with amqp:// or amqps://.")
    try:
        make_url(url)
    except ValueError:
        raise Misconfigured("SCRUBJAY_AMQP_URL is not a URL. Percent-encode any / # or ? in its password.") from None


async def refusal(url: str, seconds: float) -> str | None:
    """Why the broker will not have this URL, if so. Raises aio-pika's error if it does not answer."""
    try:
        await (await aio_pika.connect(url, timeout=seconds)).close()
    except (AuthenticationError, ProbableAuthenticationError):
        return "RabbitMQ refuses the user name or password in SCRUBJAY_AMQP_URL."
    except InvalidFrameError:  # How aiormq reports a refusal after the login.
        return "RabbitMQ has no virtual host for this user at the path of SCRUBJAY_AMQP_URL."
    return None


async def watch(url: str, is_connected: Callable[[], bool], seconds: float) -> None:
    """Ends the service once the broker keeps refusing it, at its start or after a change of password."""
    refusals = 0
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        try:
            with outages():
                reason = None if is_connected() else await refusal(url, seconds)
        except Unavailable:
            reason = None
        refusals = refusals + 1 if reason else 0
        if reason and refusals == REFUSALS:
            return end_service(Misconfigured(reason))
