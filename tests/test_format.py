"""Hashes that stores already hold. If one changes, keys and lookups stop matching: that needs a migration."""

from doxa.core.rivalry import Line
from doxa.core.statements import Statement
from doxa.core.time import parse_time
from doxa.ingest.admission import draft_of
from doxa.ingest.inputs import ClaimInput
from doxa.ingest.records import fingerprint, line_key
from doxa.ingest.transaction import request_digest
from doxa.queries.commits import Operation
from doxa.queries.views import position, predicate_key


def test_stored_hashes_stay_as_they_are():
    claim = ClaimInput("Zoë", "livesIn", "Oslo", valid_from=parse_time("2020"), key="k")
    statement = Statement("stm_1", "ent_1", "livesIn", "ent_2", None, None, "src_1", 0, None, 0, False)
    assert draft_of("s", claim, "local").key == ("6b5de0e2e8c57612bca1a6ec1a797732", "fd95c1289239811b02c5e8a0d15a4c14")
    assert request_digest(Operation.RECORD, ([claim], []), None) == "c99dfdba511c681648e57d18b67675e1"
    assert fingerprint("s", statement) == "ent_2ab20ed8a8969c2033737"
    assert line_key("s", Line("ent_1", "livesIn", None, None)) == "ent_1887541cedc5aaa9e6aaf"
    assert (predicate_key("livesIn"), position(0, "clm_1")) == ("ab2cc1af68be1954", "0dcbffeff2bc001clm_1")
