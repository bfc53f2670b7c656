"""What a year leaves behind: memories that are still hot, and work for a reviewer."""

from benchmarks.year.scores import Scores
from benchmarks.year.simulation import Life

LEFT = """query($s: String!) { space(name: $s) {
  observations(first: 10000) { nodes { id } } claims(when: {anytime: true}, first: 10000) { nodes { id } }
  moves(first: 10000) { memory tier } reviewQueue(first: 0) { totalCount } } }"""


def burden(life: Life, turns: int, reviewed: int = 0) -> Scores:
    """`reviewed` counts the items that a reviewer has decided during the year."""
    left = life.ask(LEFT)
    tiers = {each["memory"]: each["tier"] for each in reversed(left["moves"])}
    memories = [each["id"] for each in (*left["observations"]["nodes"], *left["claims"]["nodes"])]
    return {
        "hot %": [100 * sum(tiers.get(id, "HOT") == "HOT" for id in memories) / len(memories)],
        "not cold %": [100 * sum(tiers.get(id) != "COLD" for id in memories) / len(memories)],
        "reviews": [reviewed + left["reviewQueue"]["totalCount"]],
        "turns": [turns],
    }
