"""`closeSession`. The closing hangs on the session's newest observation, so it holds none of a caller's text."""

from doxa.core.errors import not_found, shown
from doxa.core.ids import Kind
from doxa.ingest.commit.job import Job, Outcome
from doxa.ingest.commit.remarks import add_remark
from doxa.ingest.commit.write import Write
from doxa.ingest.cypher_files import cypher
from doxa.queries.log.commits import Operation
from doxa.queries.texts.sessions import sessions


def close_session(name: str) -> Job:
    def stage(write: Write) -> Outcome:
        if not (found := sessions(write.before, 1, name=name)):
            raise not_found(f"There is no session {shown(name)} in space {shown(write.space)}. See `sessions`.")
        id = found[0].newest
        if not found[0].closed:
            write.delta.handles[id] = write.connection.run(cypher("observation"), space=write.space, id=id)[0]["handle"]
            add_remark(write, Kind.CLOSING, {}, id)
            write.delta.update_node("space", {"closedIn": write.revision})  # a worker will consolidate it
        return Outcome(observations=[id])

    return Job(Operation.CLOSE_SESSION, stage, name)
