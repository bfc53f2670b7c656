"""Places for slow work."""

import pytest

from doxa.core.capacity import Capacity, Quota
from doxa.core.errors import Code, DoxaError

SERVER, SPACE = Quota(2, "The server is full."), Quota(1, "The space is full.")


def test_work_that_one_quota_refuses_takes_no_place_in_the_others():
    capacity = Capacity()
    with capacity.place(SERVER, SPACE):
        with pytest.raises(DoxaError, match="space is full") as refusal, capacity.place(SERVER, SPACE):
            pass
        assert refusal.value.code is Code.UNAVAILABLE
        with capacity.place(SERVER), pytest.raises(DoxaError, match="server is full"), capacity.place(SERVER):
            pass


def test_work_that_fails_gives_its_place_back():
    capacity = Capacity()
    for _ in range(2):
        with pytest.raises(KeyError), capacity.place(SPACE):
            raise KeyError
