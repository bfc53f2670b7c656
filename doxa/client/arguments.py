"""The Python client's arguments as GraphQL's, with a clear error for those that the server could not explain."""

from collections.abc import Iterable, Mapping
from typing import Any

from doxa.client.inputs import ObservationInput, Period, Time
from doxa.client.results import Attempt, Claim, Evidence, Hit, Observation, Recall
from doxa.client.serialization import graphql_fields
from doxa.core.chat_messages import NOT_SPEAKERS, role_of, texts_of
from doxa.core.errors import bad_input, shown


def list_of(name: str, items: Any, *kinds: type) -> list[Any]:
    """One that is given alone counts as a list of one, so that a text is never taken for its letters."""
    alone = isinstance(items, (str, bytes, Mapping, *kinds)) or not isinstance(items, Iterable)
    found = [items] if alone else list(items)
    for index, each in enumerate(found):
        if not isinstance(each, kinds):
            raise bad_input(f"{name}[{index}] is {shown(each)}. Give a {' or '.join(k.__name__ for k in kinds)}.")
    return found


def id_of(thing: object) -> object:
    return thing.id if isinstance(thing, Claim | Observation | Evidence | Hit | Attempt | Recall) else thing


def one_of(**choices: object) -> dict[str, Any]:
    if len(chosen := graphql_fields(**choices)) != 1:
        raise bad_input(f"Give exactly one of {', '.join(choices)}, not {len(chosen)} of them.")
    return {name: id_of(value) for name, value in chosen.items()}


def valid_time(at: Time | None, during: Period | None, anytime: bool) -> dict[str, Any] | None:
    if at is None and during is None and not anytime:
        return None
    if during is not None and not (isinstance(during, tuple | list) and len(during) == 2):
        raise bad_input(f'during is {shown(during)}. Give its start and its end, as in ("2020", None).')
    period = None if during is None else graphql_fields(from_=during[0], until=during[1])
    return one_of(at=at, during=period, anytime=anytime or None)


def observations_of(messages: Iterable[Mapping[str, Any]]) -> list[ObservationInput]:
    """What was said in words, as an import stores it. Instructions, tool calls and their results are left out."""
    found = []
    for index, message in enumerate(list_of("messages", messages, Mapping)):
        role, name, content = message.get("role"), message.get("name"), message.get("content")
        if not (isinstance(role, str) and isinstance(name, str | None) and isinstance(content, str | list | None)):
            raise bad_input(f'messages[{index}] is {shown(message)}. Give {{"role": "user", "content": "..."}}.')
        if "content" not in message and "tool_calls" not in message:
            raise bad_input(f'messages[{index}] has no content: {shown(message)}. Put its text under "content".')
        if role.lower() not in NOT_SPEAKERS and (text := "\n\n".join(texts_of(content))):
            role = role_of(role) or role
            speaker, metadata = (name, {"role": role}) if name else (role, None)
            source = None if speaker == "user" else speaker  # the caller's own, as for the claims that it records
            found.append(ObservationInput(text, speaker=speaker, source=source, metadata=metadata))
    return found
