"""A merge, split or rename changes what other sources are taken to have said. So it needs a say over them."""

from collections.abc import Iterable

from doxa.core.access import Scope
from doxa.core.errors import DoxaError, forbidden, shown
from doxa.core.planner.workspace import Wants
from doxa.ingest.commit.records import StoredStatement
from doxa.ingest.commit.write import NeedsReview, Review, Write
from doxa.queries.cypher_files import cypher


def is_reviewer(write: Write) -> bool:
    return write.connection.caller.scope >= Scope.REVIEW


def require_trusted(write: Write) -> None:
    """Names take effect at once, and quarantine cannot hold them back."""
    own = None if is_reviewer(write) else write.terms.known_source(write.request.author)
    if own and write.trust(own).untrusted:
        raise forbidden(
            f"The source {shown(write.request.author)} is untrusted, so its key cannot name or merge. Use another."
        )


def require_say(write: Write, statements: Iterable[StoredStatement], guarded: bool = False) -> None:
    """If the caller could not speak as one of their sources, the change waits for review."""
    if is_reviewer(write) or not (guarded or write.review is Review.AS_A_WHOLE):
        return
    require_trusted(write)
    claims = {each.statement.source: each.claim for each in statements}
    write.read(Wants(trusts={*claims} - write.beliefs.trusts.keys()))
    for row in write.before.run(cypher("source_names"), ids=list(claims)):
        id, name = row["id"], row["name"]
        write.terms.know_source(name, id)
        try:
            write.require_source(name)
        except DoxaError:
            why = "it would reword what was said by a source that the key cannot speak as"
            raise NeedsReview([claims[id]], why) from None
