"""What a write has staged, beside the statements and edges in its workspace. The commit's record lists most of it."""

from dataclasses import dataclass, field

from doxa.core.timeline.statements import Entry, Statement

_WARNINGS = 100


@dataclass(slots=True)
class Changes:
    ontology_id: str
    """The ontology that the space has after the write."""
    admitted: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    """With `admitted`, the ids of statements, observations and remarks."""
    released: list[str] = field(default_factory=list)
    quarantined: list[str] = field(default_factory=list)
    """With `released`, the ids of statements that were there before."""
    entities: list[str] = field(default_factory=list)
    """Those that an operation on identity named, merged or unmerged."""
    repointed: dict[str, Statement] = field(default_factory=dict)
    """Stored statements that are to be about other entities. Their edges change only after the last read."""
    moved: list[str] = field(default_factory=list)
    """Those of them that were given another origin."""
    reworded: dict[str, Entry] = field(default_factory=dict)
    """Retracted claims that the write may give another predicate, direction or entity."""
    erased: list[str] = field(default_factory=list)
    key_nodes: list[str] = field(default_factory=list)
    features: set[str] = field(default_factory=set)
    """Those that the space now has, where the rest of the write does not show it."""
    unlisted: bool = False
    """Whether it has changed something that none of these lists shows, such as the end of an import."""
    warnings: dict[str, None] = field(default_factory=dict)

    def __bool__(self) -> bool:
        listed = self.admitted, self.withdrawn, self.released, self.quarantined, self.entities, self.repointed
        return self.unlisted or any(listed)

    def warn(self, message: str) -> None:
        self.warnings[message if len(self.warnings) < _WARNINGS else "More warnings are left out."] = None
