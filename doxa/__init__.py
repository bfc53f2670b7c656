"""Doxa: a memory for AI agents that knows whether something is still true, and why.

`Doxa` and `AsyncDoxa` are its Python client. The names here are loaded at first use; __init__.pyi has their types.
"""

__version__ = "0.1.0"

_MODULES = {
    "client.synchronous": "Doxa",
    "client.asynchronous": "AsyncDoxa",
    "client.watch": "AsyncWatch Watch",
    "client.inputs": "ClaimInput ObservationInput Step",
    "client.results": "Answer Attempt Attempts Belief Claim ClaimEvent Commit Entity ErasedSentence Erasure Evidence "
    "Explanation ForeignClaim Hit ImportReport Influence Observation Path Paths Position Prompt Recall Residue "
    "Residues Session Span",
    "core.errors": "Code DoxaError",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'doxa' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"doxa.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
