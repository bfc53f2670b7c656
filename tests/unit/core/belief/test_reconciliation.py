"""Whether a dispute was only a matter of time or of context. Times are in days."""

import pytest

from doxa.core.belief.reconciliation import Account, Word, change_between, telling_tags
from doxa.core.properties import Property
from doxa.core.time import DAY, FOREVER, Period


def word(first, last=None, start=None, **more):
    return Word(first * DAY, (last or first) * DAY, start and start * DAY, **more)


@pytest.mark.parametrize(
    ("old", "new", "sure"),
    [
        pytest.param({"a": word(0)}, {"a": word(110), "b": word(100)}, True, id="its source has come round"),
        pytest.param({"a": word(0, 100)}, {"a": word(130), "b": word(100)}, True, id="its source was behind"),
        pytest.param({"a": word(0)}, {"a": word(100)}, False, id="nobody else says so"),
        pytest.param({"a": word(0)}, {"a": word(110), "b": word(100, firm=False)}, False, id="the other only guesses"),
        pytest.param({"a": word(0)}, {"b": word(100), "c": word(100)}, None, id="its source is silent"),
        pytest.param(
            {"a": word(0), "b": word(0), "c": word(0)}, {"a": word(100), "d": word(100)}, False, id="most are"
        ),
        pytest.param({"a": word(0), "c": word(120)}, {"a": word(110), "b": word(100)}, None, id="it is restated"),
        pytest.param({"a": word(0, 100)}, {"a": word(100), "b": word(100)}, None, id="its source says both"),
        pytest.param({"a": word(0, 100)}, {"a": word(300), "b": word(100)}, None, id="it came round too late"),
        pytest.param({"a": word(0, 100)}, {"a": word(130, start=120), "b": word(100)}, None, id="the dates differ"),
    ],
)
def test_a_change(old, new, sure):
    earlier, later = Account(Period(0, 400 * DAY), old, 0.5), Account(Period(100 * DAY, FOREVER), new, 0.67)
    change = change_between(earlier, later, Property("livesIn"))
    assert (change and change.sure) is sure


@pytest.mark.parametrize(("base", "rivals", "sure"), [(0.7, 1, True), (0.7, 2, False), (0.6, 1, False), (0.4, 1, None)])
def test_weak_sources_or_a_third_side_make_no_change_sure(base, rivals, sure):
    earlier = Account(Period(0, 400 * DAY), {"a": word(0)}, 0.3)
    later = Account(Period(100 * DAY, FOREVER), {"a": word(100), "b": word(100)}, base, rivals=rivals)
    change = change_between(earlier, later, Property("livesIn"))
    assert (change and change.sure) is sure


def test_tags_tell_contexts_apart_only_in_the_mouth_of_one_source():
    home, work = (word(0, tags=frozenset({"diary", each})) for each in ("home", "work"))
    assert telling_tags({"a": home}, {"a": work, "b": word(0)}) == ("home", "work")
    assert telling_tags({"a": home}, {"b": work}) is None
    assert telling_tags({"a": home}, {"a": work._replace(first=DAY, last=DAY)}) is None
    assert telling_tags({"a": home, "b": work}, {"a": work, "b": home}) is None
