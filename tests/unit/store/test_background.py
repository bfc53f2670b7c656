"""The loop that background work runs in."""

import threading

from doxa.core.errors import unavailable
from doxa.store.background import BackgroundLoop


def test_no_error_ends_the_loop_and_only_an_unexpected_one_is_logged(caplog):
    errors, done = [unavailable("Neo4j is away."), KeyError()], threading.Event()

    def task():
        if errors:
            raise errors.pop(0)
        done.set()

    loop = BackgroundLoop("test", task, 0.001, "It failed.")
    loop.start()
    assert done.wait(10)
    loop.stop(10)
    assert caplog.messages.count("It failed.") == 1


def test_it_pauses_only_once_nothing_more_is_waiting():
    waiting, drained = [1, 2, 3], threading.Event()
    loop = BackgroundLoop("test", lambda: waiting.pop() if waiting else drained.set(), 3600, "It failed.")
    loop.start()
    assert drained.wait(10)
    waiting.append(4)
    loop.stop(10)
    assert waiting == [4]
