"""A relay on loopback whose connections can be cut."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from scrubjay.stack.ports import LOOPBACK


class Wire:
    def __init__(self, url):
        self._port = urlsplit(url).port
        self._listener = socket.create_server((LOOPBACK, 0))
        self._ends, self._is_down = set(), False
        self.url = url.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        _hang_up(*self._ends)

    @contextmanager
    def down(self):
        """New connections are cut too."""
        self._is_down = True
        self.cut()
        try:
            yield
        finally:
            self._is_down = False

    def close(self):
        _hang_up(self._listener, *self._ends)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=[self._listener.accept()[0]], daemon=True).start()

    def _relay(self, near):
        with near, suppress(OSError), socket.create_connection((LOOPBACK, self._port)) as far:
            self._ends.add(near)
            if self._is_down:
                _hang_up(near)
            back = threading.Thread(target=_pump, args=(far, near), daemon=True)
            back.start()
            _pump(near, far)
            back.join()
            self._ends.discard(near)


def _pump(source, sink):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            sink.sendall(data)
    _hang_up(source, sink)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
