from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.core.errors import DoxaError
from doxa.core.time import DAY, FIRST, FOREVER, LAST, Duration, from_datetime, parse_duration, parse_time, rfc3339


@pytest.mark.parametrize(
    ("text", "instant"),
    [
        ("2024", "2024-01-01T00:00:00Z"),
        ("2024-03", "2024-03-01T00:00:00Z"),
        (" 2024-03-15 ", "2024-03-15T00:00:00Z"),
        ("2024-03-01T09:00", "2024-03-01T09:00:00Z"),
        ("2024-03-01 09:00:05", "2024-03-01T09:00:05Z"),
        ("2024-06-01T08:00+09:00", "2024-05-31T23:00:00Z"),
        ("2024-06-01t08:00:00.123456789-0130", "2024-06-01T09:30:00.123456Z"),
        ("2016-12-31T23:59:60Z", "2017-01-01T00:00:00Z"),
        ("0001", "0001-01-01T00:00:00Z"),
        ("9999-12-31T23:59:59.999999Z", "9999-12-31T23:59:59.999999Z"),
    ],
)
def test_times_read_as_utc(text, instant):
    assert rfc3339(parse_time(text).start) == instant


@pytest.mark.parametrize(
    "text",
    ["", "42", "0000", "2023-02-29", "2024-13", "2024-00", "15.03.2024", "2024-03-01T25:00", "２０２４", "10000",
     "0001-01-01T00:00+01:00", "9999-12-31T23:59-01:00", "2024-03-01T10:00+99:00"],
)  # fmt: skip
def test_what_is_no_time_is_refused_by_name(text):
    with pytest.raises(DoxaError) as caught:
        parse_time(text)
    assert repr(text) in caught.value.message


@pytest.mark.parametrize(
    ("start", "end", "result"),
    [
        ("2018", "2022", "2022"),
        ("2022", "2022", "2023"),
        ("2022-06", "2022", "2023"),
        ("2022-12", "2022-12", "2023"),
        ("1928-05-13", "1928-05-13", "1928-05-14"),
        ("2022-03-01T10:00", "2022-03-01", "2022-03-02"),
    ],
)
def test_an_end_is_its_first_instant_unless_that_leaves_nothing(start, end, result):
    assert parse_time(end).as_end(parse_time(start).start) == parse_time(result).start


@pytest.mark.parametrize(("start", "end"), [("2023", "2022"), ("2022-01-01T10:00", "2022-01-01T10:00")])
def test_any_other_end_must_follow_its_start(start, end):
    with pytest.raises(DoxaError, match="not after the start"):
        parse_time(end).as_end(parse_time(start).start)


@given(st.integers(FIRST, LAST))
def test_every_instant_survives_being_written_and_read(instant):
    assert parse_time(rfc3339(instant)).start == instant


def test_durations():
    assert parse_duration("P2W") == parse_duration("P14D") == Duration(0, 14 * DAY)
    assert parse_duration("P1Y2MT12H") == Duration(14, DAY // 2)
    assert rfc3339(parse_duration("P1M").after(parse_time("2023-01-31").start)) == "2023-03-01T00:00:00Z"
    assert parse_duration("P99999Y").after(0) == FOREVER


@pytest.mark.parametrize("text", ["", "P", "PT", "14D", "-P1D", "P0.5M", "P9999999999999D", "1 month"])
def test_what_is_no_duration_is_refused(text):
    with pytest.raises(DoxaError, match="not a duration"):
        parse_duration(text)


near_month_ends = st.integers(0, 150 * 24).map(
    lambda hours: from_datetime(datetime(2024, 1, 1, tzinfo=UTC)) + hours * DAY // 24
)


@given(near_month_ends, near_month_ends, st.sampled_from(["P1M", "P2M", "P1M1D", "P30D"]).map(parse_duration))
def test_nearness_is_mutual_and_adding_keeps_order(one, other, duration):
    def near(a, b):
        low, high = duration.around(a)
        return low <= b <= high

    assert near(one, other) == near(other, one)
    assert duration.after(min(one, other)) <= duration.after(max(one, other))


@given(st.text(st.sampled_from("0123456789-:TZ+. PYMDWHS"), max_size=30))
def test_parsers_accept_or_refuse_and_never_crash(text):
    for parse in (parse_time, parse_duration):
        try:
            assert parse(text) is not None
        except DoxaError as error:
            assert error.code == "BAD_INPUT"
