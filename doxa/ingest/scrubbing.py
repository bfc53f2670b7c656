"""Takes words out of what a space keeps about its own use: notes, kept replies, the recall log and proposals."""

import json
import re
from collections.abc import Callable, Collection

from doxa.core.text import digest, fold, texts_in
from doxa.ingest.purging import Purge
from doxa.ingest.write import Write


def scrub_logs(
    write: Write, purge: Purge, clean: Callable[[str], str], imports: Collection[str], redacted: Collection[str]
) -> int:
    """Also deletes what concerned the ids that `purge` has erased. Gives the number of entries changed or deleted."""
    notes, replies, recalls, proposals, files = purge.run("logs")[0]
    concerned = set(purge.run("commits_about", ids=purge.ids)[0][0])
    doomed, changes = list[str](), dict[str, dict[str, object]]()

    def tainted(*values: object) -> bool:
        return any(text in purge.ids or clean(text) != text for text in texts_in(list(values)))

    for handle, id, arguments, summary, claims, revisions in proposals:
        values = [list(each.values()) if isinstance(each, dict) else each for each in json.loads(arguments).values()]
        if tainted(values, claims, re.findall("\u201c(.*?)\u201d", summary)) or concerned.intersection(revisions[1:]):
            doomed.append(handle)
            purge.ids[id] = True
            concerned.update(revisions)
    for handle, reason, warnings, revision in notes:
        if revision in concerned:
            doomed.append(handle)
        elif tainted(reason, warnings):
            write.delta.handles[handle] = handle
            kept = [each for each in warnings or () if clean(each) == each]
            write.delta.change_node(handle, {"reason": reason and clean(reason), "warnings": kept or None})
            changes[handle] = {}
    concerned.update(purge.run("commits_about", ids=dict.fromkeys(redacted, True))[0][0] if redacted else ())
    for handle, text in replies:
        answer = json.loads(text)
        told = [answer.get(name) for name in ("reason", "warnings", "claims", "observations", "made")]
        if answer["revision"] in concerned or tainted(told):
            changes[handle] = {"answer": None, "content": None}  # its key stays taken, so no retry brings it back
    for handle, id, name in files:
        if id in imports or clean(name) != name:
            changes[handle] = {"name": clean(name), "fingerprint": ""}
    for handle, properties in changes.items():
        write.delta.handles[handle] = handle
        write.delta.update_node(handle, properties)
    asked = {handle: query for handle, query in recalls if clean(query) != query}
    questions = purge.run("questions", hashes=[digest(fold(query)) for query in asked.values()])
    purge.bare_nodes([*doomed, *asked, *(handle for (handle,) in questions)])
    return len(doomed) + len(changes) + len(asked)
