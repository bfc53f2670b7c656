"""What a commit records about itself."""

import json
from dataclasses import dataclass, field

from doxa.core.hash_chain import commit_hash
from doxa.core.planner.plan import Plan
from doxa.queries.log.commits import CommitView
from doxa.queries.snapshot import Head
from doxa.store.delta import Delta, encoded

_WARNINGS = 100


@dataclass(slots=True)
class CommitRecord:
    admitted: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    """Of statements, observations and remarks."""
    released: list[str] = field(default_factory=list)
    quarantined: list[str] = field(default_factory=list)
    """Of statements that were there before."""
    entities: list[str] = field(default_factory=list)
    """Those that an operation on identity named, merged or unmerged."""
    moved: list[str] = field(default_factory=list)
    """The statements that were given another origin."""
    erased: list[str] = field(default_factory=list)
    """The ids of all that it erased."""
    key_nodes: list[str] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)

    def warn(self, message: str) -> None:
        self.warnings[message if len(self.warnings) < _WARNINGS else "More warnings are left out."] = None

    def store(
        self, delta: Delta, space: str, head: Head, commit: CommitView, plan: Plan, more: dict[str, list[str]],
        previous: str | None,
    ) -> str:  # fmt: skip
        """Gives its hash. `more` has further lists of ids, each of which goes on the end of any of the same name."""
        delta.reseal()
        text = {"reason": commit.reason, "warnings": commit.warnings or None, "agent": commit.agent}
        note = delta.node(None, "Note", {"space": space, **text}, [commit.revision]) if any(text.values()) else None
        changed = sorted(plan.causes)
        lists = {
            "claims": commit.claims,
            "observations": commit.observations,
            "admitted": self.admitted,
            "withdrawn": self.withdrawn,
            "released": self.released,
            "quarantined": self.quarantined,
            "entities": sorted(set(self.entities)),
            "moved": self.moved,
            "erased": self.erased,
            "changed": changed,
            "causes": [str(plan.causes[id]) for id in changed],
            "joined": [join.claim for join in plan.joins],
            "unsealed": delta.seals.lifted,
        }
        lists |= {name: lists.get(name, []) + ids for name, ids in more.items()}
        properties = {
            "space": space,
            "revision": commit.revision,
            "recordedAt": commit.recorded_at,
            "ontology": head.ontology,
            "naming": head.naming or None,
            "operation": commit.operation.name,
            "author": commit.author,
            "import": commit.import_id,
            "reverts": commit.reverts or None,
            "made": commit.made,
            "erasedCounts": commit.erased and json.dumps(commit.erased),
            "previous": previous,
            "seals": "".join(delta.seals.made) or None,
            **{name: items for name, items in lists.items() if items},
        }
        hash = commit_hash(encoded(properties)[0])
        node = delta.node(None, "Commit", properties | {"hash": hash})
        if note:
            delta.edge(node, "HAS_NOTE", note)
        for key in self.key_nodes:
            delta.edge(key, "KEYED_IN", node)
        for id in self.withdrawn:
            delta.edge(id, "WITHDRAWN_IN", node, delta.opened)
        return hash
