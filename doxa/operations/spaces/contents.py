"""How to find all that a space holds. Backups, verification and dropping share this list."""

from typing import NamedTuple

from doxa.operations.cypher_files import cypher


class Part(NamedTuple):
    label: str
    names: dict[str, str]
    """What fills the gaps of `_all_indexed.cypher` or `_all_attached.cypher`."""

    def statement(self, name: str) -> str:
        """The statement of that name, which must include `all_{way}`, for the nodes of this part."""
        return cypher(name, label=self.label, **self.names)


def _indexed(label: str, *more: str) -> Part:
    present = " AND ".join(f"n.{name} IS NOT NULL" for name in more or ["space"])
    return Part(label, {"way": "indexed", "index": ", ".join(("space", *more)), "present": present})


def _attached(label: str, edge: str, anchor: str) -> Part:
    return Part(label, {"way": "attached", "edge": edge, "anchor": anchor})


PARTS = (
    _attached("Passage", "INDEXES", "Claim"),
    _attached("Passage", "INDEXES", "Observation"),
    _attached("Key", "KEY_OF", "Statement"),
    _attached("Key", "KEY_OF", "Observation"),
    _attached("Value", "CLAIM", "Entity"),
    *(_indexed(label, "id") for label in ("Statement", "Observation", "Remark", "Claim", "Recall", "Run")),
    *(_indexed(label) for label in ("Note", "Trust", "Ontology", "OntologyDocument", "Import", "Reply")),
    *(_indexed(label, "key") for label in ("Name", "Context", "Predicate")),
    _indexed("Belief", "claim", "revision"),
    _indexed("Usage", "of"),
    _indexed("Due", "dueAt"),
    _indexed("Question", "hash"),
    _indexed("Entity", "id"),
    _indexed("Source", "id"),
    _indexed("Commit", "revision"),
)
"""Each node is in exactly one. What hangs on another comes before it, and what many point to comes late."""
