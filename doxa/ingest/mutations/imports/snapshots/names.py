"""An entity with a key is shown by the name that the latest snapshot to list it gives."""

from collections.abc import Collection, Mapping

from doxa.core.errors import DoxaError, shown
from doxa.core.timeline.snapshots import SourceSnapshot
from doxa.ingest.commit.screen import check_harmless_name
from doxa.ingest.commit.write import NeedsReview, Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.entity_names import show_as
from doxa.ingest.mutations.identity_permissions import require_trusted
from doxa.queries.entities.lookup import Member, families
from doxa.queries.log.commits import Operation, commits_at


def give_names(write: Write, source: str, names: Mapping[str, str], later: Collection[SourceSnapshot]) -> int:
    """`names` are by key, and must have been part of the write's lookup. Gives how many entities were renamed.

    Each name becomes an alias at least. A source renames only entities that it has spoken of before.
    """
    if write.trust(source).untrusted:
        return 0
    wanted = {found.entity: (name, key) for key, name in names.items() if (found := write.entities.stored(name, key))}
    if not wanted:
        return 0
    rows = write.connection.run(cypher("rows_of_entities"), space=write.space, source=source, entities=list(wanted))
    members, renamed = families(write.before, wanted), 0
    for row in rows:
        (name, key), entity = wanted[row["id"]], members[row["id"]][0]
        try:
            require_trusted(write)
            write.entities.resolve(check_harmless_name("name", name), key)
            is_latest = all(each.rows.isdisjoint(row["rows"]) for each in later)
            if name != entity.name and is_latest and not _was_named_by_hand(write, entity):
                show_as(write, entity, name, guarded=True)
                renamed += 1
        except (DoxaError, NeedsReview) as refusal:
            why = refusal.message if isinstance(refusal, DoxaError) else f"A reviewer must do it, since {refusal.why}."
            write.warn(f"{shown(entity.name)} is not renamed. {why}")
    return renamed


def _was_named_by_hand(write: Write, entity: Member) -> bool:
    if not entity.former_names:
        return False
    (commit,) = commits_at(write.before, [int(entity.former_names[0].partition(" ")[0])])
    return commit.operation in (Operation.RENAME_ENTITY, Operation.ACCEPT)
