"""The samples in the docs that need a space but no server."""

import json
import re

from tests.support.agents import Agent
from tests.support.docs import FILES, only
from tests.support.memory import said


def test_the_phrasings_read_what_their_page_says(memory):
    memory.ontology(FILES["cars.ttl"])
    texts = ["I've driven a Volvo since 2019.", "Bo no longer drives a Volvo.", "Cleo drives a Tonka."]
    memory.record(observations=[{"text": text, "speaker": "Ada"} for text in texts], extract=True)
    found = memory.claims(select="subject { name } validUntil", predicate="drives")
    assert {each["subject"]["name"]: bool(each["validUntil"]) for each in found} == {"Ada": False, "Bo": True}


def test_the_sample_answer_of_a_tool_is_what_it_gives(memory):
    agent = Agent(memory)
    agent.record(claims=[said("user", "livesIn", "Northwick", 2019)])
    answer = agent.record(claims=[said("user", "livesIn", "Southmere", "2023-05")])
    shown = json.loads(only("mcp.md", "json"))
    assert json.loads(re.sub(r"clm_\w+", "…", json.dumps({name: answer[name] for name in shown}))) == shown
