"""The local stack: MongoDB, RabbitMQ and the three services, supervised on one machine."""

from scrubjay.stack.foreground import up
from scrubjay.stack.launch import SERVICES, Stack, running
from scrubjay.stack.ports import free_port
from scrubjay.stack.supervisor import StackError

__all__ = ["SERVICES", "Stack", "StackError", "free_port", "running", "up"]
