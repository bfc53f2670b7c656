"""Loads Cypher from the `.cypher` files beside the code that runs it."""

import re
from functools import cache
from importlib.resources import files

PREFIX = "CYPHER 25 "
_INCLUDE = re.compile(r"^ *// include (?P<name>[^\s(]+)(?:\((?P<node>\w+)\))?$", re.MULTILINE)


class CypherFiles:
    """A line `// include name` stands for the file `_name.cypher`; `folder/name` takes it from another folder.
    With `// include name(variable)`, that variable takes the place of `<node>` in the file.

    A `{part}` in that name is filled in by the code that loads the statement, never from a caller's input.
    So is a `<part>` in the text, for the name of an index, which cannot be a parameter.
    """

    def __init__(self, package: str) -> None:
        self.folder = files(package).joinpath("cypher")
        self.load = cache(self._load)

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
        text = self.folder.joinpath(f"{name}.cypher").read_text(encoding="utf-8")

        def included(line: re.Match[str]) -> str:
            package, _, name = line["name"].format(**parts).rpartition("/")
            text = (CypherFiles(f"doxa.{package}") if package else self)._expand(f"_{name}", parts)
            return text.replace("<node>", line["node"]) if line["node"] else text

        return _INCLUDE.sub(included, text)
