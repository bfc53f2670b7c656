"""What the tagger gives. It stands alone so that the models' runner can import it without the rules."""

from typing import NamedTuple


class Tag(NamedTuple):
    """The object of a fact that the speaker of a text states."""

    start: int
    end: int
    label: str
    chance: float
