"""Hashes that stores already hold. If one changes, keys and lookups stop matching: that needs a migration."""

from doxa.core.time import parse_time
from doxa.core.timeline.rivalry import TimelineKey
from doxa.core.timeline.statements import Statement
from doxa.ingest.commit.admission import draft_of
from doxa.ingest.commit.inputs import ClaimInput
from doxa.ingest.commit.records import fingerprint, index_key
from doxa.ingest.commit.replies import request_hash
from doxa.queries.log.commits import Operation
from doxa.queries.views import position, predicate_key


def test_stored_hashes_stay_as_they_are():
    claim = ClaimInput("Zoë", "livesIn", "Oslo", valid_from=parse_time("2020"), key="k")
    statement = Statement("stm_1", "ent_1", "livesIn", "ent_2", None, None, "src_1", 0, None, 0, False)
    assert draft_of("s", claim, "local").key == ("afcf81f84fcefa8d0ce934d0bf87b9f6", "68fcfb21e7257fa00f19701a0d5dadae")
    assert request_hash(Operation.RECORD, ([claim], []), None) == "fb49d565aaed84c106573be554b36ff8"
    assert fingerprint("s", statement) == "ent_2f415f638c4b5fa"
    assert index_key("s", TimelineKey("ent_1", "livesIn", None, None)) == "ent_1e7b09bb492a8d5"
    assert (predicate_key("livesIn"), position(0, "clm_1")) == ("9eb1c6f5dc64ea08", "0dcbffeff2bc0011")
