"""Takes LangChain's messages out of the wrappers in which it serialises them."""

from typing import Any

from doxa.importer.readers.conversations.turns import list_at, name_at, object_at

_TYPES = ("human", "ai", "system", "tool", "function", "chat")


def unwrapped(item: dict[str, Any]) -> dict[str, Any]:
    """Of `messages_to_dict`, `dumpd` and `model_dump`. Any other object comes back as it is."""
    kind, fields = name_at(item, "type") or "", object_at(item, "data") or item
    if kind == "constructor" and "lc" in item:
        kind, fields = str((list_at(item, "id") or [""])[-1]), object_at(item, "kwargs")
    kind = kind.removesuffix("Chunk").removesuffix("Message").lower()
    return {**fields, "type": kind} if kind in _TYPES and "content" in fields else item
