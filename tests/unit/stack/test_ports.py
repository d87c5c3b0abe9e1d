import socket

from scrubjay.stack.ports import LOOPBACK, free_port


def test_a_free_port_is_not_given_twice_and_can_be_bound():
    ports = [free_port() for _ in range(500)]
    assert len(set(ports)) == len(ports)
    socket.create_server((LOOPBACK, ports[-1])).close()
