"""Questions that ask for an overview of a topic, such as "What has been going on with my health?"."""

import re

_FRAMES = (
    r"what(?:['\u2019]s| is| has)(?: been)? (?:going on|happening|new|up|the latest) (?:with|in|at|on) (.+)",
    r"what(?:['\u2019]s| has) happened with (.+)",
    r"how(?:['\u2019]s| is| are| has| have) (.+?) (?:been going|been|going)(?: lately| recently)?\W*",
    r"(?:catch me up|fill me in|update me|bring me up to date) on (.+)",
    r"(?:give me an? (?:overview|summary|recap) of|summari[sz]e|recap) (.+)",
)
_OVERVIEW = re.compile(rf"(?:(?:so|please|can you|could you),? )*(?:{'|'.join(_FRAMES)})", re.IGNORECASE)
_MOST_CHARS = 200


def overview_topic(question: str) -> str | None:
    """What it wants an overview of, if it wants one. No single fact answers it, and its other words are no keywords."""
    found = _OVERVIEW.fullmatch(question.strip()) if len(question) <= _MOST_CHARS else None
    return found[found.lastindex or 0] if found else None
