"""An erasure takes its sentences out of the texts that stay. Everyone here is fiction."""

from tests.support.erasure import gone
from tests.support.memory import Word, said

RECEIPT = "erasure { sentences erasedSentences { id text } residue { nodes { id } } }"
BOTH = {
    "text": "Tavi Ormund has gout. I live in Lima.",
    "key": "turn 1",
    "claims": [
        said("Tavi Ormund", "hasCondition", "gout", quote="has gout"),
        said("user", "livesIn", "Lima", quote="I live in Lima"),
    ],
}


def erase(memory, options=None, **target):
    return memory.mutate("erase", RECEIPT, target=target, **options or {})["erasure"]


def texts(memory, revision=None):
    found = memory.read("observations", "nodes { text }", {"revision": revision})["nodes"]
    return sorted(each["text"] for each in found)


def test_the_sentences_that_name_an_entity_go_from_every_revision(memory):
    lima = memory.record(observations=[BOTH, {"text": "Noted: tavi ormund has gout!\nAnything else?"}])["claims"][1][
        "id"
    ]
    memory.mutate("comment", claim=lima, text="Sure. Tavi Ormund said so.")
    attempt = {"task": "Book a flight", "strategy": "Ask Tavi Ormund. Pay.", "conditions": {"for": "Tavi Ormund"}}
    memory.mutate("recordAttempt", attempt=attempt | {"outcome": Word("WORKED")})
    stored = memory.stored()
    preview = erase(memory, {"dryRun": True}, entity="Tavi Ormund")
    assert (
        "Tavi Ormund has gout." in [each["text"] for each in preview["erasedSentences"]] and memory.stored() == stored
    )

    done = erase(memory, entity="Tavi Ormund")
    assert done == {"sentences": 5, "erasedSentences": [], "residue": {"nodes": []}} and gone(memory, "Ormund", "gout")
    assert texts(memory, 1) == ["[erased]\nAnything else?", "[erased] I live in Lima."]
    assert memory.claim(lima, "evidence { quote }") == {"evidence": [{"quote": "I live in Lima"}]}
    assert memory.read("attempts", "worked { strategy }", task="Book a flight")["worked"] == [
        {"strategy": "[erased] Pay."}
    ]
    assert "[erased] I live in Lima." in memory.hits("Lima")

    again = memory.record(observations=[BOTH | {"claims": BOTH["claims"][1:]}])
    assert "stays as it is" in again["warnings"][0] and gone(memory, "Ormund")


def test_a_claims_quote_goes_unless_observations_are_kept(memory):
    unquoted = {"text": "Bo likes jam. Bo is tall.", "claims": [said("Bo", "likes", "jam"), said("Bo", "is", "tall")]}
    gout, _, jam, tall = (each["id"] for each in memory.record(observations=[BOTH, unquoted])["claims"])
    assert erase(memory, claim=gout)["sentences"] == erase(memory, claim=jam)["sentences"] == 1
    assert erase(memory, {"keepObservations": True}, claim=tall)["sentences"] == 0
    assert texts(memory) == ["[erased] Bo is tall.", "[erased] I live in Lima."] and gone(memory, "gout")


def test_the_words_that_only_implied_an_end_stay(memory):
    for colour in ("blue", "green"):
        memory.record(observations=[{"text": f"My favourite colour is {colour}."}], extract=True)
    erase(memory, entity="blue")
    assert texts(memory) == ["My favourite colour is green."] and gone(memory, "blue")


def test_a_name_that_another_entity_shares_is_only_listed(memory):
    memory.record(*(said("Tavi", "likes", "tea", subjectKey=key) for key in ("tavi@one.example", "tavi@two.example")))
    id = memory.observe("Tavi called. Write to tavi@one.example today.", "me")
    assert erase(memory, entity="tavi@one.example")["residue"]["nodes"][0] == {"id": id}
    assert texts(memory) == ["Tavi called. [erased]"]
