"""`feedback`. It is a commit, unlike the recall log, because canonization can turn on it."""

from doxa.core.errors import not_found, shown
from doxa.core.ids import Kind
from doxa.core.text import check_filled
from doxa.ingest.commit.claims import find_claim, unknown_memory
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.queries.log.commits import Operation


def feedback(about: str, helpful: bool, recall: str | None) -> Job:
    """An author has one say on a hit of one recall: saying it again changes nothing, and the opposite replaces it."""
    given = {
        "about": check_filled("about", about),
        "recall": recall if recall is None else check_filled("recall", recall),
    }

    def stage(write: Write) -> Outcome:
        (found,) = write.connection.run(cypher("feedback"), space=write.space, author=write.request.author, **given)
        if not found["known"]:
            raise unknown_memory(write, about)
        if about.startswith(Kind.CLAIM):
            find_claim(write, about)  # refuses an id that has been joined to another
        if not found["recalled"]:
            raise not_found(f"No recall {shown(recall)} gave {about}. Check both ids, or leave `recall` out.")
        for earlier in found["earlier"]:
            if earlier["helpful"] == helpful:
                return Outcome(made=earlier["id"])
            write.delta.handles[earlier["id"]] = earlier["handle"]
            write.changes.withdrawn.append(earlier["id"])
        return Outcome(made=add_remark(write, Kind.FEEDBACK, {**given, "helpful": helpful}))

    return Job(Operation.FEEDBACK, stage, (about, helpful, recall))
