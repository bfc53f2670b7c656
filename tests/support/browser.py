"""Real Chromium, and a page in it that may meet no error and ask no other host."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from playwright.sync_api import Error, expect, sync_playwright

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
"""The shell comes first. The whole browser builds a window for each test, which costs as much as the page in it."""
NO_CALLS_HOME = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
FLAGS = [*NO_CALLS_HOME, "--disable-gpu"]
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def executable():
    """The machine's own. Failing that, Debian's if this may install it; else None, for the one Playwright fetches."""
    with FileLock(Path(tempfile.gettempdir(), "doxa-chromium.lock")):
        if not on_path() and Path("/etc/debian_version").exists() and os.geteuid() == 0:
            packages = "chromium-headless-shell fonts-dejavu-core"
            install = f"apt-get update -qq && apt-get install -qq --no-install-recommends {packages}"
            subprocess.run(install, shell=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=False)
        if not on_path():
            subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"], check=True)
    return on_path()


def launch(playwright):
    """Chromium can crash as it starts, before it has seen a page. That is not Doxa's fault, so it gets another try."""
    options = {"executable_path": executable(), "args": FLAGS}
    try:
        return playwright.chromium.launch(**options)
    except Error:
        return playwright.chromium.launch(**options)


@contextmanager
def chromium():
    """While it is open, this thread has a running event loop."""
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@contextmanager
def page_of(browser, url, **options):
    """A breach of the security policy is an error on the browser's console, and so fails the test."""
    with browser.new_context(base_url=url, reduced_motion="reduce", **options) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(PATIENCE_MS)

        def logged(message):
            if message.type == "error" and "status of 40" not in message.text and "net::ERR" not in message.text:
                faults.append(message.text)

        page.on("console", logged)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith((url, "data:")) or faults.append(request.url))
        yield page
        assert not faults, faults
