"""Where the Python client's server is. One that was found through a home is kept running until the client is closed."""

import atexit
import logging
import os
import threading
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from doxa.core.errors import bad_input, shown, unavailable
from doxa.store.settings import home_folder, setting

log = logging.getLogger("doxa")


class Address(NamedTuple):
    url: str
    key: str

    @property
    def local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return host == "localhost" or ip_address(host).is_loopback or ip_address(host).is_unspecified
        except ValueError:
            return False


class Location:
    def __init__(self, url: str | None, key: str | None, home: str | os.PathLike[str] | None) -> None:
        self._key = setting("DOXA_API_KEY") if key is None else key.strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise bad_input("The API key holds characters that no key has. Copy it again.")
        if url is not None and home is not None:
            raise bad_input(f"Both the URL {shown(url)} and a home are given. Give one of them.")
        if url is None:
            url = setting("DOXA_URL") or None
        self._home = home_folder(None if home is None else Path(home)) if url is None else None
        self.known = None if url is None else Address(_checked(url), self._key)
        self._lease, self._lock, self._process = ExitStack(), threading.Lock(), os.getpid()
        self._on_demand = True

    def find(self, start: bool = True) -> Address:
        """It may take long. Without `start`, a server that somebody ran by hand is left for them to start again."""
        with self._lock:
            if not (address := self.known):
                address = self.known = self._reach(start or self._on_demand)
            return address

    def doubt(self, address: Address) -> None:
        """A home's next server has another port and key."""
        if self._home and self.known is address:
            self.known = None

    def release(self) -> None:
        if self._home and self._process == os.getpid():
            with self._lock:
                self.known = None
                atexit.unregister(self._leave)
                self._lease.close()

    def _leave(self) -> None:
        """The program has ended, and waits for its server as a command does, unless its user will not."""
        with suppress(KeyboardInterrupt):
            self.release()

    def _tell(self, _: str) -> None:
        log.warning("No Doxa is running for %s, so one starts for this program. `doxa serve` keeps one.", self._home)

    def _reach(self, start: bool) -> Address:
        from doxa.home.server_discovery import reach
        from doxa.store.ownership import Ownership

        assert self._home
        ownership = Ownership(self._home)
        if not start and not ownership.owned():
            raise unavailable(f"The Doxa that served {self._home} has stopped. Start it again.")
        with self._lease.pop_all():  # the old lease lasts until there is a new one
            url, key = self._lease.enter_context(reach(self._home, self._tell))
        atexit.unregister(self._leave)
        atexit.register(self._leave)  # which also keeps the server for a script that keeps no client
        self._on_demand = not (owner := ownership.owner()) or owner.on_demand
        return Address(url, self._key or key)


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return url.rstrip("/").removesuffix("/graphql")
    except ValueError:
        pass
    raise bad_input(f"{shown(url)} is not a server's address. Write it like http://127.0.0.1:7411.")
