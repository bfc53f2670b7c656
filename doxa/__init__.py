"""Doxa: a memory for AI agents that knows whether something is still true, and why.

`Doxa` and `AsyncDoxa` are its Python client. The names here are loaded at first use; __init__.pyi has their types.
"""

__version__ = "0.1.0"

_EXPORTS = {
    "home.clients": "AsyncDoxa Doxa",
    "client.watch": "AsyncWatch Watch",
    "client.inputs": "ClaimInput ObservationInput Step",
    "client.results": "Answer Attempt Attempts Belief Claim ClaimEvent Commit Entity ErasedSentence Erasure Evidence "
    "Explanation ForeignClaim Hit ImportReport Influence Observation Path Paths Position Prompt Quotation Recall "
    "Residue Residues Session Span",
    "core.errors": "Code DoxaError",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'doxa' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"doxa.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*_MODULE_OF, "__version__"]
