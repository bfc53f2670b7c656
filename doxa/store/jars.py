"""Fetches the pinned jars of Neo4j Community and OpenGDS. They are GPL-3.0, so Doxa never ships or loads them."""

import hashlib
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import httpx
from filelock import FileLock, Timeout
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from doxa.core.errors import unavailable
from doxa.store.settings import private_folder, setting

_ATTEMPTS = 4
_PAUSE_SECONDS = 0.5


class Jar(NamedTuple):
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def file_name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    def url(self, repository: str) -> str:
        return "/".join((repository.rstrip("/"), *self.group.split("."), self.artifact, self.version, self.file_name))

    def path(self, folder: Path) -> Path:
        return folder / ("plugins" if self.group == "org.neo4j.gds" else "lib") / f"{self.group}.{self.file_name}"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    table = files("doxa.store").joinpath("jars.tsv").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines()[1:])
    return [Jar(group, artifact, version, kind, int(size), sha) for group, artifact, version, kind, size, sha in rows]


def _folder(cache: Path, jars: Sequence[Jar]) -> Path:
    return cache / f"neo4j-{hashlib.sha256(''.join(jar.sha256 for jar in jars).encode()).hexdigest()[:12]}"


def missing_jars(cache: Path, jars: Sequence[Jar]) -> list[Jar]:
    folder = _folder(cache, jars)
    return [jar for jar in jars if not jar.is_at(jar.path(folder))]


def ensure_jars(cache: Path, jars: Sequence[Jar]) -> Path:
    """A folder with exactly these jars in `lib` and `plugins`. One that is missing or damaged is fetched."""
    folder = _folder(private_folder(cache), jars)
    console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(timeout=3)
    except Timeout:
        console.print("Waiting for another Doxa to finish fetching Neo4j.")
        lock.acquire()
    try:
        for part in ("lib", "plugins"):
            private_folder(folder / part)
        if missing := missing_jars(cache, jars):
            _fetch_all(missing, folder, console)
    finally:
        lock.release()
    return folder


def _fetch_all(jars: list[Jar], folder: Path, console: Console) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL  # slow to import, and needed on the first start only

    mirror = setting("DOXA_MAVEN_MIRROR")
    total = sum(jar.size for jar in jars)
    console.print(
        f"Fetching Neo4j Community and OpenGDS (licence: GPL-3.0) from {'the mirror' if mirror else 'Maven Central'}: "
        f"{len(jars)} jars, {total / 1e6:.0f} MB, once, into {folder}"
    )
    columns = ("Neo4j", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console) as progress, httpx.Client(follow_redirects=True, timeout=60) as http:
        task = progress.add_task("", total=total)

        def fetch(jar: Jar) -> None:
            url = jar.url(mirror or MAVEN_CENTRAL_URL)
            _fetch(http, url, jar, jar.path(folder), lambda count: progress.advance(task, count))

        pool = ThreadPoolExecutor(4)
        try:
            list(pool.map(fetch, jars))
        finally:
            pool.shutdown(cancel_futures=True)


def _fetch(http: httpx.Client, url: str, jar: Jar, path: Path, advance: Callable[[int], None]) -> None:
    """The jar gets its name only once its hash is right, so an interrupted run redoes just that jar."""
    draft = path.with_suffix(".part")
    for attempt in range(_ATTEMPTS):
        time.sleep(attempt * _PAUSE_SECONDS)
        received = 0
        try:
            with http.stream("GET", url) as response, draft.open("wb") as file:
                problem = f"HTTP {response.status_code}"
                if response.is_success:
                    problem = "its SHA-256 is not the pinned one"
                    for chunk in response.iter_bytes():
                        file.write(chunk)
                        received += len(chunk)
                        advance(len(chunk))
                        if received > jar.size:
                            break
            if jar.is_at(draft):
                draft.replace(path)
                return
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            problem = str(error) or type(error).__name__
        advance(-received)
        draft.unlink(missing_ok=True)
    raise unavailable(
        f"Could not fetch {jar.file_name}: {problem}. Start again to go on from here, "
        "or set DOXA_MAVEN_MIRROR to a mirror of Maven Central, or DOXA_NEO4J_URI to a Neo4j of your own."
    )
