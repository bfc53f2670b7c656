"""The statements that move a claim to a new period."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.core.time import FOREVER, Period
from doxa.core.timeline.new_dates import NewDate, period_of, redated
from doxa.core.timeline.statements import Statement


def stated(start, length):
    return Statement("", "", "", None, 1, None, "", start, length and start + length, 50, False)


@given(
    st.lists(st.builds(stated, st.integers(0, 10), st.none() | st.integers(11, 20)), min_size=1, max_size=4),
    st.none() | st.integers(-5, 40),
    st.none() | st.integers(-5, 40),
)
def test_the_statements_span_just_the_new_period_or_it_is_refused(statements, start, end):
    def span(statements):
        """An open statement lasts until the first stated end, if there is one."""
        ends = [each.valid_until for each in statements if each.valid_until is not None]
        return Period(min(period_of(each).start for each in statements), max(ends, default=FOREVER))

    assume(all(each.valid_until is None for each in statements) or statements[0].valid_until)
    old = span(statements)
    wanted = Period(old.start if start is None else start, old.end if end is None else end)
    edges = (None if each is None else NewDate(each) for each in (start, end))
    if wanted.start < wanted.end:
        assert span([each for each in redated(statements, old, *edges) if each]) == wanted
    else:
        with pytest.raises(DoxaError, match="no time"):
            redated(statements, old, *edges)
