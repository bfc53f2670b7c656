"""The API's errors and warnings in the words of the tools, since a model cannot call the mutations that they name."""

from doxa.core.errors import DECLARE_PREDICATE, WAITS_FOR_REVIEW, Advice, DoxaError

_ADVICE = {
    Advice.GIVE_WHAT_HOLDS: "Give what holds instead, or the kind still_holds.",
    Advice.AMEND_SUCCESSOR: "Give an earlier `at`, or correct what holds now.",
    Advice.END_LATER: "Give a later time, or correct it as never_true with other dates.",
    Advice.RETRACT_IF_WRONG: "If it is wrong, forget it.",
    Advice.UNPIN_FIRST: "Unpin or decanonize that first, or forget it.",
    Advice.GIVE_ENTITY_KEY: "Give the key or the id of the one that you mean.",
    Advice.LIST_OWN_SPACES: "Ask the user to connect with another key or space.",
    Advice.USE_ANOTHER_KEY: "Ask the user to do it, or to connect with another key.",
}
_ADVICE_BY_NAME = {advice.name: words for advice, words in _ADVICE.items()}
_ONLY_OBSERVATION = "observations[0]"
"""The tools send a `text` as this, which their caller knows nothing of."""


def tool_error(error: DoxaError) -> DoxaError:
    """Words an error of the API again from its details."""
    details = error.details
    if "revision" in details:  # the write was stored, which only the whole message says
        return error
    if details.get("missing") == "space":
        return DoxaError(error.code, "Nothing is recorded yet, so there is nothing to change.")
    message = details.get("problem", error.message)
    if advice := _ADVICE_BY_NAME.get(details.get("advice", "")):
        message = f"{message} {advice}"
    elif "advice" in details:  # from a server of a later release
        return error
    places = [place.removeprefix(_ONLY_OBSERVATION).removeprefix(".") for place in details.get("places", ())]
    return DoxaError(error.code, ": ".join([*filter(None, places), message]))


def tool_warning(warning: str) -> str:
    """A warning is stored with its commit as plain text, so it is known by the phrase that it was written with."""
    problem, _, last_sentence = warning.rpartition(". ")
    if problem and last_sentence.startswith(WAITS_FOR_REVIEW):
        return f"{problem}. It is not recalled until the user accepts it with `doxa review`."
    return warning.replace(DECLARE_PREDICATE, "To change that, record again with its name in oneAtATime.")
