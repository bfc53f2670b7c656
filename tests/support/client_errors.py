"""What the tests of the Python client expect of its errors."""

from contextlib import contextmanager

import pytest

from doxa import DoxaError


@contextmanager
def raising(code, saying=None):
    with pytest.raises(DoxaError, match=saying) as caught:
        yield caught
    assert caught.value.code == code
