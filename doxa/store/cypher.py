"""Loads Cypher from the `.cypher` files beside the code that runs it."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

PREFIX = "CYPHER 25 "
_INCLUDE = re.compile(r"^ *// include (?P<name>[^\s(]+)(?:\((?P<node>\w+)\))?$", re.MULTILINE)


class CypherFiles:
    """The statements in the `cypher/` folders of one package and its sub-packages, in which no two share a name.

    A line `// include name` stands for the file `_name.cypher`; `package/name` takes it from another package.
    With `// include name(variable)`, that variable takes the place of `<node>` in the file.

    A `{part}` in that name is filled in by the code that loads the statement, never from a caller's input.
    So is a `<part>` in the text, for the name of an index, which cannot be a parameter.
    """

    def __init__(self, package: str) -> None:
        self._package = package
        self.load = cache(self._load)

    @property
    def paths(self) -> dict[str, Path]:
        return _paths_in(self._package)

    def _load(self, name: str, **parts: str) -> str:
        """All parameters travel in one map.

        Neo4j plans a statement again for each new mix of parameter types and list sizes, which
        costs up to a second. A map always has the same type.
        """
        text = re.sub(r"^ *//.*\n", "", self._expand(name, parts), flags=re.MULTILINE)
        for part, value in parts.items():
            text = text.replace(f"<{part}>", value)
        return PREFIX + re.sub(r"\$(\w+)", r"$p.\1", text)

    def _expand(self, name: str, parts: dict[str, str]) -> str:
        text = self.paths[name].read_text(encoding="utf-8")

        def included(line: re.Match[str]) -> str:
            package, _, name = line["name"].format(**parts).rpartition("/")
            text = (CypherFiles(f"doxa.{package}") if package else self)._expand(f"_{name}", parts)
            return text.replace("<node>", line["node"]) if line["node"] else text

        return _INCLUDE.sub(included, text)


@cache
def _paths_in(package: str) -> dict[str, Path]:
    return {path.stem: path for path in Path(str(files(package))).glob("**/cypher/*.cypher")}
