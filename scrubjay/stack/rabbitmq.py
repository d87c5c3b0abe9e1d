"""A local RabbitMQ, with Erlang's port mapper on a port of its own."""

import os
from pathlib import Path

from scrubjay.stack import private
from scrubjay.stack.ports import LOOPBACK, free_port, listening
from scrubjay.stack.supervisor import Supervisor

USER = "scrubjay"
# Erlang is started directly. RabbitMQ's launch script breaks on a space in its path, and hides the real process.
BOOT = "-noinput -s rabbit boot -boot start_sasl -syslog logger [] -syslog syslog_error_logger false"
# Two schedulers that sleep when idle, and tables sized for one application.
MACHINE = "+W w +B i +pc unicode +S 2:2 +sbwt none +sbwtdcpu none +sbwtdio none +P 65536 +Q 8192"


class RabbitMQ:
    def __init__(self, folder: Path, prefix: Path) -> None:
        self._folder = private.folder(folder)
        self._prefix = prefix
        self._password = private.secret(folder / "password")
        self.port = free_port()
        self.url = f"amqp://{USER}:{self._password}@{LOOPBACK}:{self.port}/"

    def start(self, supervisor: Supervisor) -> None:
        programs = self._prefix / "lib" / "erlang" / "bin"
        installation = self._prefix / "lib" / "rabbitmq"
        mapper_port = free_port()
        private.secret(self._folder / ".erlang.cookie")
        env = {
            "PATH": f"{programs}{os.pathsep}{os.defpath}",
            "HOME": str(self._folder),
            "LANG": "C.UTF-8",
            "ERL_LIBS": str(installation / "plugins"),
            "ERL_EPMD_ADDRESS": LOOPBACK,
            "ERL_EPMD_PORT": str(mapper_port),
            "ERL_AFLAGS": "-start_epmd false",  # Erlang's own would detach itself and outlive us.
            "ERL_CRASH_DUMP_SECONDS": "0",  # A dump would hold messages.
            "RABBITMQ_HOME": str(installation),
            # The data's folder is named after the node, so the name must not follow the host's.
            "RABBITMQ_NODENAME": "scrubjay@localhost",
            "RABBITMQ_DIST_PORT": str(free_port()),
            "RABBITMQ_CONFIG_FILE": str(private.write(self._folder / "rabbitmq.conf", self._configuration())),
            # Relative, because the disk monitor puts it into a shell command and hangs on an apostrophe.
            "RABBITMQ_MNESIA_BASE": "data",
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(self._folder / "enabled_plugins"),
            "RABBITMQ_LOG_BASE": str(supervisor.logs),
            "RABBITMQ_LOGS": "-",
            "SYS_PREFIX": str(self._folder),
        }
        supervisor.start("epmd", [programs / "epmd"], env)
        supervisor.wait_for(lambda: None if listening(mapper_port) else "Erlang's port mapper is not listening")
        confined = ["-kernel", "inet_dist_use_interface", "{127,0,0,1}"]
        supervisor.start("rabbitmq", [programs / "erl", *MACHINE.split(), *BOOT.split(), *confined], env, self._folder)

    def wait_until_ready(self, supervisor: Supervisor) -> None:
        supervisor.wait_for(lambda: None if listening(self.port) else "RabbitMQ is not listening")

    def _configuration(self) -> str:
        return (
            f"listeners.tcp.1 = {LOOPBACK}:{self.port}\n"
            f"distribution.listener.interface = {LOOPBACK}\n"
            f"default_user = {USER}\n"
            f"default_pass = {self._password}\n"
            # The write-ahead log of the quorum queues is also held in memory, and by default grows to 512 MiB.
            f"raft.wal_max_size_bytes = {16 * 2**20}\n"
            "log.console.level = warning\n"
            "log.console.use_colors = off\n"
        )
