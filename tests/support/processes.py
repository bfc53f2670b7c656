"""Doxa as users run it: in processes of its own."""

import json
import os
import socket
import subprocess
import sys
import time

import httpx
import psutil
from click.testing import CliRunner

from doxa.cli.main import doxa as commands


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def doxa(*arguments, env, input=None, cwd=None):
    return subprocess.run(
        [sys.executable, "-m", "doxa", *map(str, arguments)],
        env=os.environ | env,
        input=input or "",
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )


def eventually(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Served:
    def __init__(self, home, env, *flags, stderr=None):
        self.home, self.port = home, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = env | {"DOXA_HOME": str(home)}
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        command = [sys.executable, "-m", "doxa", "serve", "--port", str(self.port), *flags]
        self.process = subprocess.Popen(command, env=os.environ | self.env, stderr=stderr)

    def __enter__(self):
        try:
            eventually(self.ready)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(120)
        self.http.close()

    def ready(self):
        assert self.process.poll() is None, "the server has exited"
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def java(self):
        """The process of the Neo4j that it runs."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        (java,) = (each for each in family if "java" in each.name() and "--console-mode" in each.cmdline())
        return java

    def send(self, query, variables=None):
        body = json.dumps({"query": query, "variables": variables})
        return self.http.post("/graphql", content=body, headers={"Content-Type": "application/json"}).json()

    def doxa(self, *arguments, **options):
        return doxa(*arguments, env=self.env, **options)

    def invoke(self, *arguments, input=None):
        """Like `doxa`, but in this process, which is much quicker. Use it unless the process is what is tested."""
        arguments = list(map(str, arguments))
        done = CliRunner().invoke(commands, arguments, input, self.env, catch_exceptions=False, prog_name="doxa")
        return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)
