"""Takes words out of what a space keeps about its own use: notes, kept replies, the recall log, proposals and reports.

A summary or an assembly that holds them is deleted.
"""

import json
import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from doxa.core.text import fold, hash_of, texts_in
from doxa.ingest.commit.write import Write
from doxa.ingest.erasure.purge import Purge


class LogErasure(NamedTuple):
    text: Callable[[str], str]
    name: Callable[[str], str]
    """For an agent's name. That an erased claim mentioned "Cursor" is no reason to forget what Cursor wrote."""

    def agent(self, name: str | None) -> str | None:
        return name if name and self.name(name) == name else None


def scrub_logs(
    write: Write, purge: Purge, cleaning: LogErasure, imports: Collection[str], redacted: Collection[str]
) -> int:
    """Also deletes what concerned the ids that `purge` has erased. Gives the number of entries changed or deleted."""
    clean = cleaning.text
    notes, replies, recalls, proposals, files, runs, made = purge.run("logs")[0]
    concerned = set(purge.run("commits_about", ids=purge.ids)[0][0])
    doomed, changes = list[str](), dict[str, dict[str, object]]()

    gone = purge.ids.keys() | set(redacted)

    def tainted(*values: object) -> bool:
        return any(text in gone or clean(text) != text for text in texts_in(list(values)))

    for handle, id, parts in made:
        if tainted(parts):
            doomed.append(handle)
            purge.ids[id] = True
    for handle, text in runs:
        if len(kept := [each for each in json.loads(text) if not tainted(each[-2:])]) < len(json.loads(text)):
            changes[handle] = {"items": json.dumps(kept)}
    for handle, id, arguments, summary, claims, revisions in proposals:
        values = [list(each.values()) if isinstance(each, dict) else each for each in json.loads(arguments).values()]
        if tainted(values, claims, re.findall("\u201c(.*?)\u201d", summary)) or concerned.intersection(revisions[1:]):
            doomed.append(handle)
            purge.ids[id] = True
            gone.add(id)
            concerned.update(revisions)
    for handle, reason, warnings, revision, agent in notes:
        left: dict[str, object] = {"reason": None, "warnings": None, "agent": cleaning.agent(agent)}
        if revision not in concerned:
            kept = [each for each in warnings or () if clean(each) == each]
            left |= {"reason": reason and clean(reason), "warnings": kept or None}
        if not any(left.values()):
            doomed.append(handle)
        elif list(left.values()) != [reason, warnings, agent]:
            write.delta.handles[handle] = handle
            write.delta.change_node(handle, left)
            changes[handle] = {}
    concerned.update(purge.run("commits_about", ids=dict.fromkeys(redacted, True))[0][0] if redacted else ())
    for handle, text in replies:
        answer = json.loads(text)
        told = [answer.get(name) for name in ("reason", "warnings", "claims", "observations", "made")]
        if answer["revision"] in concerned or tainted(told) or cleaning.agent(agent := answer.get("agent")) != agent:
            changes[handle] = {"answer": None, "content": None}  # its key stays taken, so no retry brings it back
    for handle, id, name in files:
        if id in imports or clean(name) != name:
            changes[handle] = {"name": clean(name), "fingerprint": ""}
    for handle, properties in changes.items():
        write.delta.handles[handle] = handle
        write.delta.update_node(handle, properties)
    asked = {handle: query for handle, query in recalls if clean(query) != query}
    questions = purge.run("questions", hashes=[hash_of(fold(query)) for query in asked.values()])
    purge.bare_nodes([*doomed, *asked, *(handle for (handle,) in questions)])
    return len(doomed) + len(changes) + len(asked)
