"""The docs state the limits of a vault."""

import re

from doxa.export.vault import limits
from tests.support.paths import ROOT


def test_the_manual_states_every_limit():
    page = (ROOT / "docs/guides/console.md").read_text(encoding="utf-8")
    manual = page.partition("## Limits of a vault")[2]
    figures = set(re.findall(r"\d(?:[\d,]*\d)?", manual))
    assert not [name for name, value in vars(limits).items() if name.isupper() and f"{value:,}" not in figures]
