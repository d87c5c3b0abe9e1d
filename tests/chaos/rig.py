"""A stack of its own, and the ways to break it."""

import shutil
import signal
import time
from contextlib import closing, contextmanager

from scrubjay.settings import Settings
from scrubjay.stack import SERVICES, free_port, running, services
from tests.chaos.wire import Wire
from tests.stacks import eventually

SERVERS = ("mongodb", "rabbitmq")
PROCESSES = (*SERVICES, *SERVERS)


class Rig:
    def __init__(self, servers, stack, wires):
        self.servers, self.stack, self._wires = servers, stack, wires

    def kill(self, name):
        """The supervisor starts it again, as under `scrubjay up`."""
        self._process(name).kill()

    def freeze(self, name, seconds):
        process = self._process(name)
        process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(seconds)
        finally:
            process.send_signal(signal.SIGCONT)

    def cut(self, server):
        self._wires[server].cut()

    def wipe(self):
        with self.down("rabbitmq", signal.SIGKILL):
            shutil.rmtree(self.servers.settings.home / "rabbitmq" / "data")

    @contextmanager
    def down(self, name, sig=signal.SIGTERM):
        child = self._supervisor(name).stop(name, sig)
        try:
            yield child
        finally:
            self._supervisor(name).resume(child)

    def wait_until_healed(self):
        eventually(lambda: services.obstacle(self.stack.url, self.stack.api_key) is None)

    def _supervisor(self, name):
        return (self.servers if name in SERVERS else self.stack).supervisor

    def _process(self, name):
        child = self._supervisor(name).children[name]
        eventually(lambda: child.process.poll() is None)
        return child.process


@contextmanager
def rig(folder):
    """It always starts its own servers: those in the environment are not ours to break."""
    own = {"host": "127.0.0.1", "port": free_port(), "api_key": None}
    with (
        running(Settings(home=folder / "servers", mongo_url=None, amqp_url=None), names=()) as servers,
        closing(Wire(servers.settings.mongo_url.get_secret_value())) as mongodb,
        closing(Wire(servers.settings.amqp_url.get_secret_value())) as rabbitmq,
    ):
        # Otherwise the driver would learn the server's own address and go around the wire.
        mongo_url = f"{mongodb.url}&directConnection=true"
        with running(Settings(home=folder / "services", mongo_url=mongo_url, amqp_url=rabbitmq.url, **own)) as stack:
            yield Rig(servers, stack, {"mongodb": mongodb, "rabbitmq": rabbitmq})
