"""The step that lets claims out of quarantine."""

from tests.support.consolidating import consolidate


def test_what_a_redeemed_source_said_is_released_unless_it_would_displace_something(memory):
    memory.mutate("setTrust", source="blog", untrusted=True)
    memory.add("Bo", "livesIn", "Oslo", 2020)
    free, rival = (memory.add(name, "livesIn", "Rome", 2021, source="blog") for name in ("Ada", "Bo"))
    guess = memory.add("Cy", "livesIn", "Rome", 2021, epistemicType="HYPOTHESIZED")
    assert not consolidate(memory, "RELEASE")["items"]
    memory.mutate("setTrust", source="blog", untrusted=False)
    run = consolidate(memory, "RELEASE")
    assert list(map(memory.status, (free, rival, guess))) == ["PROVISIONAL", "QUARANTINED", "QUARANTINED"]
    memory.mutate("rollBackRun", run=run["id"])
    assert memory.status(free) == "QUARANTINED"
    consolidate(memory, "RELEASE")
    assert memory.status(free) == "QUARANTINED" and not memory.verify()
