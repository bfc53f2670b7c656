"""Where a text is cut into chunks makes no difference to its values, its lines or its faults."""

import json
import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doxa.importer.readers import json_stream
from doxa.importer.readers.json_stream import InvalidJson, JsonStream, ValueTooLong

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


def read(text, size, most_chars=10**6):
    """Each value with its line."""
    chunks = (text[at : at + size] for at in range(0, len(text), size))
    stream = JsonStream(chunks, json.JSONDecoder(), re.compile(r"\s+"), most_chars)
    found = []
    with patch.object(json_stream, "_LOOKAHEAD", 30):
        while stream.peek():
            found.append((stream.line, stream.value()))
    return found


@given(st.lists(VALUES), st.integers(1, 50))
def test_values_and_their_lines_are_read_whole(values, size):
    assert read("\n".join(map(json.dumps, values)), size) == list(enumerate(values, 1))


@pytest.mark.parametrize("size", [1, 7, 1000])
@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('1\n{"a":\n oops, "b": "more"}', InvalidJson(3, "Expecting value", 'oops, "b": "more"}')),
        ('{"a": "cut', InvalidJson(1, "Unterminated string starting", '"cut', cut_short=True)),
        ('{"a": }', InvalidJson(1, "Expecting value", "}")),
        ("\n" + "[" * 50_000, InvalidJson(2, None)),
    ],
    ids=["bad word", "cut short", "missing value", "too deep"],
)
def test_a_fault_has_its_line_and_cause(text, fault, size):
    with pytest.raises(InvalidJson) as caught:
        read(text, size)
    assert caught.value == fault


def test_little_more_than_the_limit_is_held_of_a_long_value():
    with pytest.raises(ValueTooLong) as caught:
        read(json.dumps("x" * 10_000), 10, most_chars=100)
    assert 100 < caught.value.chars <= 110
