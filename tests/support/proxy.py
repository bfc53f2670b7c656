"""A TCP proxy on loopback that can lose a reply."""

import socket
import threading
from contextlib import suppress


class LosingProxy:
    def __init__(self, port):
        self._target, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._mark, self._delivered, self.lost = None, True, 0

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)

    def lose_reply_to(self, mark):
        """The next request with these bytes gets through. When its reply comes, the line is cut instead."""
        self._mark, self._delivered = mark, True

    def lose_request(self, mark):
        self._mark, self._delivered = mark, False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._target))
                doomed = threading.Event()
                for pump in (self._requests, self._replies):
                    threading.Thread(target=pump, args=(near, far, doomed), daemon=True).start()

    def _requests(self, near, far, doomed):
        with suppress(OSError):
            while data := near.recv(1 << 16):
                if self._mark and self._mark in data:
                    self._mark, self.lost = None, self.lost + 1
                    if not self._delivered:
                        break
                    doomed.set()
                far.sendall(data)
        _hang_up(near, far)

    def _replies(self, near, far, doomed):
        with suppress(OSError):
            while (data := far.recv(1 << 16)) and not doomed.is_set():
                near.sendall(data)
        _hang_up(near, far)


def _hang_up(*lines):
    for line in lines:
        with suppress(OSError), line:
            line.shutdown(socket.SHUT_RDWR)
