"""The commands of consolidation, and a worker that is killed."""

import json
import os
import subprocess
import sys
import threading

from doxa.consolidation.worker import execute_next_run
from tests.support.consolidating import KILN, consolidate, observe, summaries
from tests.support.processes import eventually

HANGING = """
import sys, time
from doxa.cli.main import doxa
from doxa.consolidation import execution, runs
runs.LEASE_SECONDS = 4
decide = execution.decide
def hang(*given, **more):
    decide(*given, **more)
    given[0].delta.flush()
    print("writing", flush=True)
    time.sleep(600)
execution.decide = hang
doxa(["worker", "--space", sys.argv[1], "--home", sys.argv[2]])
"""


def test_after_kill_9_another_worker_resumes_and_applies_nothing_twice(memory, outside, tmp_path):
    observe(memory, *KILN)
    run = consolidate(memory, "COMPACT", wait=False)
    command = [sys.executable, "-c", HANGING, memory.space, str(tmp_path)]
    with subprocess.Popen(command, env=os.environ | outside, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert (run["state"], process.stdout.readline()) == ("QUEUED", "writing\n")
            threading.Event().wait(5)
            assert execute_next_run(memory.service.run_resources, memory.space) is None  # its heartbeat keeps the lease
        finally:
            process.kill()
    done = eventually(lambda: execute_next_run(memory.service.run_resources, memory.space))
    assert (done.id, done.attempts, done.revision, len(summaries(memory))) == (run["id"], 2, 2, 1)
    assert not memory.verify()


def test_the_commands(served, memory):
    def doxa(*arguments):
        done = served.invoke(*arguments, "--space", memory.space)
        assert done.returncode == 0, done.stderr
        return done.stdout

    first, *_ = observe(memory, *KILN)
    assert "COMPACT: read 3; 1 applied." in doxa("consolidate", "--step", "compact")
    (run,) = json.loads(doxa("runs", "--json"))["runs"]
    doxa("runs", "rollback", run["id"])
    assert "is rolled back" in doxa("runs", "show", run["id"])
    doxa("memory", "archive", first)
    assert "archived" in doxa("memory", "moves") and first in doxa("recall", "kiln", "--include-cold")
