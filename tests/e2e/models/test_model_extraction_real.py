"""Extraction by a small real model, which the test downloads and serves."""

import subprocess
import sys

from tests.support.memory import Word, triple
from tests.support.paths import ROOT
from tests.support.processes import free_port

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CLAIM = "status subject { name } predicate object { name } value evidence { extractor quote span { start end } }"


def test_a_real_models_claim_arrives_in_quarantine_with_its_exact_span(memory, monkeypatch):
    """The model is far too small to be useful. This shows that the parts fit, not how good the claims are."""
    port, text = free_port(), "I live in Oslo."
    for name, value in {
        "URL": f"http://127.0.0.1:{port}/v1",
        "MODEL": MODEL,
        "TIMEOUT": "300",
        "MAX_TOKENS": "400",
    }.items():
        monkeypatch.setenv(f"DOXA_LLM_{name}", value)
    memory.record(observations=[{"text": text, "speaker": "Ada", "observedAt": "2025-06-15"}])
    command = [sys.executable, "-m", "tests.support.local_model", str(port), MODEL]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline() == "ready\n"
            result = memory.mutate(
                "extract", f"failed {{ message }} commit {{ claims {{ {CLAIM} }} }}", by=Word("MODEL")
            )
        finally:
            server.terminate()
    claims = result["commit"]["claims"]
    assert not result["failed"] and ("Ada", "livesIn", "Oslo") in map(triple, claims)
    for claim in claims:
        assert claim["status"] == "QUARANTINED"
        for each in claim["evidence"]:
            assert (each["extractor"], each["quote"]) == (MODEL, text[each["span"]["start"] : each["span"]["end"]])
    assert not memory.claims() and memory.queue()
