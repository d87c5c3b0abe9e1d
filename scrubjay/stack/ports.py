import socket

LOOPBACK = "127.0.0.1"


def free_port() -> int:
    """A port that the system gives to no one else for a while, though a server may bind it at once."""
    with socket.create_server((LOOPBACK, 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()  # Hanging up first leaves the port in TIME_WAIT.
        return int(listener.getsockname()[1])


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
