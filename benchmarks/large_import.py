"""One import of a million made-up rows: its rate at the start and at the end, and the memory that Doxa takes."""

import argparse
import os
import re
import subprocess
import sys
import threading
import time

import psutil

from benchmarks.harness import Results, running_doxa
from benchmarks.speed import people_file
from doxa.store.ownership import Ownership

GIGABYTE = 10**9


def watch(processes: list[psutil.Process], peaks: list[int], done: threading.Event) -> None:
    while not done.wait(0.2):
        for at, process in enumerate(processes):
            try:
                peaks[at] = max(peaks[at], process.memory_info().rss)
            except psutil.NoSuchProcess:
                continue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="a multiple of 100,000")
    rows, results = parser.parse_args().rows, Results()
    os.environ["DOXA_EMBEDDING_MODEL"] = "none"  # the model runs in a process of its own
    with running_doxa() as doxa:
        path = people_file(doxa.home, rows // 10)
        command = [sys.executable, "-m", "doxa", "import", path, "--home", doxa.home]
        reached, peaks, done = {0: time.perf_counter()}, [0, 0], threading.Event()
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as importing:
            processes = [psutil.Process(Ownership(doxa.home).owner().pid), psutil.Process(importing.pid)]
            threading.Thread(target=watch, args=(processes, peaks, done), daemon=True).start()
            for line in importing.stderr:
                if found := re.search(r"([\d,]+) rows so far", line):
                    reached[int(found[1].replace(",", ""))] = time.perf_counter()
        done.set()
    results.check("every row went in", f"exit status {importing.returncode}", importing.returncode == 0)
    tenth = rows // 10
    rates = [tenth / (reached[start + tenth] - reached[start]) for start in range(0, rows, tenth)]
    print("rows a second, by tenths:", ", ".join(f"{rate:,.0f}" for rate in rates))
    results.check("the last tenth, against the first", f"{rates[-1] / rates[0]:.2f}x", rates[-1] >= rates[0] / 2)
    figure = f"server {peaks[0] / 1e6:,.0f} MB, command {peaks[1] / 1e6:,.0f} MB"
    results.check("peak memory", figure, sum(peaks) < GIGABYTE)
    sys.exit(bool(results.missed))


if __name__ == "__main__":
    main()
