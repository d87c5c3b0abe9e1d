"""Brings the whole stack up, in order, and takes it down again."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import SecretStr

from scrubjay import assets, disk, local
from scrubjay.settings import Settings
from scrubjay.stack import preflight, private, services
from scrubjay.stack.mongodb import MongoDB, is_upgrading
from scrubjay.stack.rabbitmq import RabbitMQ
from scrubjay.stack.supervisor import StackError, Supervisor

SERVICES = ("store", "extractor", "gateway")


@dataclass(frozen=True)
class Stack:
    url: str
    api_key: str
    settings: Settings
    """As the services got them: with the key and both servers' URLs."""
    supervisor: Supervisor


@contextmanager
def running(settings: Settings, names: Sequence[str] = SERVICES) -> Iterator[Stack]:
    """Start the servers that `settings` give no URL for, then the named services, and wait until they are ready."""
    with ExitStack() as cleanup:
        try:
            stack = _start(settings, names, cleanup)
        except (assets.DownloadError, OSError) as error:
            raise StackError(str(error)) from error
        yield stack


def _start(settings: Settings, names: Sequence[str], cleanup: ExitStack) -> Stack:
    preflight.check_platform()
    home = settings.home.absolute()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not settings.mongo_url and (full := disk.shortage_at(home, str(home))):
        raise StackError(full)
    cleanup.enter_context(_sole_use(home))
    if "gateway" in names:
        preflight.check_port(settings)
    if not settings.mongo_url:
        preflight.check_processor()
    # The services would fetch these too, but into their logs, with no progress bar.
    assets.models(settings)

    supervisor = cleanup.enter_context(closing(Supervisor(private.folder(home / "logs"))))
    mongo_url, amqp_url = _start_servers(settings, home, supervisor)
    key = settings.api_key.get_secret_value() if settings.api_key else private.secret(home / local.KEY_FILE)
    secrets = {"api_key": key, "mongo_url": mongo_url, "amqp_url": amqp_url}
    settings = settings.model_copy(update={name: SecretStr(value) for name, value in secrets.items()})
    url = local.gateway_url(settings)
    # Written before the gateway answers, so that whoever sees it ready also finds it.
    record = local.Running(pid=os.getpid(), url=url, namespace=settings.namespace, **secrets)
    cleanup.callback(private.write(home / local.RUNNING_FILE, record.model_dump_json()).unlink, missing_ok=True)

    for name in names:
        services.start(supervisor, name, settings)
    if "gateway" in names:
        supervisor.wait_for(
            lambda: services.obstacle(url, key), unless_busy=lambda: is_upgrading(mongo_url, settings.namespace)
        )
    supervisor.keep_alive()
    return Stack(url, key, settings, supervisor)


def _start_servers(settings: Settings, home: Path, supervisor: Supervisor) -> tuple[str, str]:
    """The URLs of MongoDB and RabbitMQ, once both answer."""
    ours: list[MongoDB | RabbitMQ] = []
    if settings.mongo_url:
        preflight.check_mongodb(mongo_url := settings.mongo_url.get_secret_value())
    else:
        ours.append(MongoDB(home / "mongodb", assets.mongodb(settings)))
        mongo_url = ours[-1].url
    if settings.amqp_url:
        preflight.check_rabbitmq(amqp_url := settings.amqp_url.get_secret_value())
    else:
        ours.append(RabbitMQ(home / "rabbitmq", assets.rabbitmq(settings)))
        amqp_url = ours[-1].url
    for server in ours:
        server.start(supervisor)
    for server in ours:
        server.wait_until_ready(supervisor)
    return mongo_url, amqp_url


def _sole_use(home: Path) -> AbstractContextManager[object]:
    try:
        return FileLock(home / "lock", blocking=False).acquire()
    except Timeout:
        other = local.running(home)
        where = f", at {other.url} (process {other.pid})" if other else ""
        raise StackError(f"Scrubjay is already running in {home}{where}. For a second, set SCRUBJAY_HOME.") from None
