"""How stored text is written in the answer of a tool."""

import json

from hypothesis import given
from hypothesis import strategies as st

from doxa.mcp.safe_text import Vetted, rendered


@given(st.text(st.characters(), min_size=1))
def test_stored_text_stays_one_json_string(text):
    line = rendered({"text": Vetted(text)})
    assert json.loads(line.encode()) == json.loads(json.dumps({"text": text}))
    assert "<" not in line and len(line.splitlines()) == 1
