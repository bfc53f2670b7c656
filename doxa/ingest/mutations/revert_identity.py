"""What `revert` does about names, merges and splits. Later commits stand."""

from doxa.core.entity_names import folded_name, is_key
from doxa.core.errors import conflict, shown
from doxa.core.text import fold
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.ingest.mutations.entity_names import add_name, close_name, holder, show_as
from doxa.ingest.mutations.merges import End, merge, repoint, unmerge
from doxa.queries.entities.lookup import Member, families, name_matches


def undo_identity(write: Write, revision: int, entities: list[str]) -> None:
    before, after, now = (
        {id: family[0] for id, family in families(write.snapshot(at), entities).items()} if entities else {}
        for at in (revision - 1, revision, write.revision - 1)
    )
    merges = [id for id in before if before[id].parent != after[id].parent]
    for id in merges:
        _undo_merge(write, revision, before[id].parent, after[id].parent, now[id])
    if merges:
        return
    _undo_split(write, revision)
    for id, entity in now.items():
        write.entities.know(id, entity.handle, entity.name)
        if id in before or not _in_use(write, id):
            _undo_names(write, revision, before.get(id), after[id], entity)


def _roots(write: Write, ids: set[str]) -> dict[str, str]:
    matches = name_matches(write.before, ids)
    for each in matches:
        write.entities.know(each.entity.id, each.handle, each.entity.name)
    return {each.entry: each.entity.id for each in matches}


def _undo_merge(write: Write, revision: int, was: str | None, became: str | None, now: Member) -> None:
    if now.parent == was:
        return
    roots = _roots(write, {now.id, was or now.id})
    if now.parent != became or (was and roots[was] == now.id):
        raise conflict(f"{shown(now.name)} has been merged again since commit {revision}. Undo that first.")
    if was:
        merge(write, now.id, was, roots[was])
    else:
        unmerge(write, now.id, roots[now.id])


def _undo_split(write: Write, revision: int) -> None:
    """The copies that `end` has made of a statement since go back with it."""
    rows = write.connection.run(cypher("split_ends"), space=write.space, revision=revision)
    changed = [row for row in rows if row["before"] != row["after"]]
    moves = {(row["id"], row["isObject"]): (row["before"], row["after"]) for row in changed}
    if not moves:
        return
    roots = _roots(write, {was for was, _ in moves.values()})
    found = write.loader.find_statements("ids_and_amendments", {id for id, _ in moves})
    firsts = {each.statement.id: each.statement.amends or each.statement.id for each in found}
    moves = {(firsts[id], of_object): move for (id, of_object), move in moves.items()}

    def back(id: str, of_object: bool, end: End) -> End:
        was, became = moves.get((firsts[id], of_object), ("", ""))
        return End(roots[was], was) if end.origin == became else end

    repoint(write, found, back)


def _in_use(write: Write, id: str) -> bool:
    """An entity that a split made keeps its names while anything is about it, or it has been merged."""
    about = write.loader.find_statements("entity", [[id, None]])
    left = (write.changes.repointed.get(each.statement.id, each.statement) for each in about)
    family = families(write.before, [id])[id]
    return any(id in (each.subject, each.object) for each in left) or len(family) > 1 or bool(family[0].parent)


def _undo_names(write: Write, revision: int, before: Member | None, after: Member, now: Member) -> None:
    had, got, has = ({name.entry: name for name in each.names} if each else {} for each in (before, after, now))
    name = now.name
    if before and before.name != after.name:
        if now.name not in (before.name, after.name):
            raise conflict(f"{shown(now.name)} has been renamed since commit {revision}. Use renameEntity.")
        name = before.name
    for entry in sorted((got.keys() - had.keys()) & has.keys()):
        if not before or folded_name(entry) != fold(name):
            close_name(write, now.id, has[entry])
    for entry in sorted(had.keys() - got.keys() - has.keys()):
        single = is_key(entry) or entry == folded_name(entry)
        if single and (other := holder(write, entry)):
            raise conflict(f"{shown(had[entry].spelling)} has since gone to {other}. Remove it there first.")
        add_name(write, now.id, entry, had[entry].spelling)
    show_as(write, now, name)
