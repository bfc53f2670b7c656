"""Broad questions about the chats, such as "What has been going on with my health?"."""

import json
from pathlib import Path

from benchmarks.year.scores import Scores
from benchmarks.year.simulation import Life

HITS, TOKENS = 10, 500
ASK = f"""query($s: String!, $q: String!) {{ space(name: $s) {{ recall(query: $q, first: {HITS}, trace: false) {{
  prompt(maxTokens: {TOKENS}) {{ hitCount }} hits {{ observation {{ key }} }} }} }} }}"""
TOPICS = json.loads((Path(__file__).parents[1] / "labels" / "overviews.json").read_text(encoding="utf-8"))


def overview_scores(life: Life, chat: str) -> Scores:
    """The share of each topic's turns that are in the prompt, of those that there is room for."""
    shares = []
    for topic, gold in TOPICS[chat].items():
        found = life.ask(ASK, q=f"What has been going on with {topic}?")["recall"]
        keys = {
            each["observation"]["key"] for each in found["hits"][: found["prompt"]["hitCount"]] if each["observation"]
        }
        shares.append(100 * len(keys.intersection(map(str, gold))) / min(HITS, len(gold)))
    return {"overview %": shares}
