"""A real disk that fills up while four clients write: a small tmpfs, which needs Linux and the right to mount."""

import errno
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.fault_server import PATIENCE_SECONDS, Server, Violation, java_under, wait_for
from benchmarks.fault_writers import SPACES, WRITERS, Writers, check_store
from benchmarks.harness import Results
from doxa.store.disk import RESERVE_BYTES

_READ = "query($space: String!) { space(name: $space) { claims(first: 1) { nodes { id } } } }"


@contextmanager
def small_disk(folder: Path) -> Iterator[Path]:
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={2 * RESERVE_BYTES}", "tmpfs", folder]).returncode:
        raise Violation("no tmpfs could be mounted. Run this as root on Linux, or give --only kills")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill(file: Path, leaving: int) -> None:
    with file.open("ab", buffering=0) as filler:
        try:
            while not leaving or shutil.disk_usage(file).free > leaving:
                filler.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


def run_disk(folder: Path, seed: int, results: Results) -> None:
    with small_disk(folder / "disk") as disk, Server(disk / "home", folder / "doxa.log") as server:
        server.start({})
        filler = disk / "filler"

        def reads() -> bool:
            return "errors" not in server.send(_READ, space=SPACES[0])

        def check_refusals(when: str) -> None:
            since = len(writers.errors)
            wait_for("The refusal of writes", lambda: len(writers.errors) > since + 10 * WRITERS)
            named = ["disk" in message for _, message in writers.errors[since:]]
            results.check(f"{when}, refusals that name the disk", f"{sum(named)} of {len(named)}", all(named))

        def make_room(when: str) -> None:
            filler.unlink()
            started = time.monotonic()
            writers.wait_for_writes()
            print(f"       {when}, writes went on {time.monotonic() - started:.1f} s after there was room")

        with Writers(server, seed) as writers:
            writers.wait_for_writes()
            fill(filler, RESERVE_BYTES // 2)
            check_refusals("nearly full")
            fill(filler, 0)
            check_refusals("then full")
            results.check("then full, reads go on", str(going := reads()), going)
            make_room("then full")

            # Doxa writes nothing to a full disk, so only a commit that is already under way can meet it.
            java = java_under(server.pid)
            for _ in range(20):
                java.suspend()
                time.sleep(0.2)
                fill(filler, 0)
                java.resume()
                check_refusals("full")
                if not reads():
                    break
                make_room("full")
            else:
                raise Violation("the disk never filled during a commit, so that case was not tried")
            said = server.send(_READ, space=SPACES[0])["errors"][0]["message"]
            results.check("full during a commit, a read is told", said, "disk" in said)
            make_room("full during a commit")

        server.stop()
        fill(filler, 0)
        command = [sys.executable, "-m", "doxa", "serve", "--home", str(server.home), "--port", "0"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        said = done.stderr.strip().rpartition("\n")[2]
        results.check("a start on a full disk is told", said, "No space left" in said and "UNAVAILABLE" in said)
        filler.unlink()
        server.start({})
        check_store(server, writers, results)
