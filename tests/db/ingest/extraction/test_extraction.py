"""What the built-in phrasings do to a stored timeline."""

import pytest


@pytest.mark.parametrize("end", [1969, 1970])
def test_leaving_a_country_ends_living_in_its_city(memory, end):
    memory.add("user", "livesIn", "Kyoto", 1960)
    memory.record(observations=[{"text": f"I lived in Japan until {end}.", "observedAt": "2000"}], extract=True)
    assert memory.timeline() == [("Kyoto", 1960, end)]
