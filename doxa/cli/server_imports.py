"""Importing the server is most of what its start costs on a Neo4j that is already running. This trims that."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

_DRIVER_EXTRAS = ("pandas", "pyarrow")
"""Neo4j's driver imports these if it can, to accept their values as parameters. Doxa sends it none."""


@contextmanager
def importing_server() -> Iterator[None]:
    """What the block imports stays for as long as the process, so the garbage collector never looks at it."""
    gc.disable()
    try:
        _import_driver_without_extras()
        yield
        gc.freeze()
    finally:
        gc.enable()


def _import_driver_without_extras() -> None:
    """They can be imported afterwards, as reading Parquet and graph analytics do."""
    hidden = [name for name in _DRIVER_EXTRAS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None there makes an import fail
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
