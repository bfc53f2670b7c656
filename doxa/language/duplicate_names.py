"""How likely it is that two entities with near names are one."""

from doxa.core.text import straightened
from doxa.language.similar_names import Likeness
from doxa.language.words import written_words

_LONG_NAME, _MANY_SHARED = 12, 0.2


def confidence(a: str, b: str, likeness: Likeness, shared: float, linked: bool) -> float:
    """`shared` is the share of their neighbours that they have in common. Nothing is `linked` to itself.

    Names alone tell only where they differ in accents, punctuation and the like.
    """
    if linked or likeness is Likeness.NAMESAKE:
        return 0
    if likeness is Likeness.SPELLING:
        if shared:
            return 0.9
        return 0.7 if len({"".join(written_words(straightened(name))) for name in (a, b)}) == 1 else 0
    if likeness is Likeness.TYPO and min(len(name.partition("(")[0]) for name in (a, b)) >= _LONG_NAME and shared:
        return 0.6 + 0.3 * shared
    return 0.5 + 0.3 * shared if likeness is Likeness.SHORTENED and shared >= _MANY_SHARED else 0
