"""Recall without a model."""

from tests.support.memory import Memory, said, without_models


def heard(text, *claims, **more):
    return {"text": text, "claims": list(claims), **more}


def test_keywords_and_the_graph_work_with_no_model_and_say_so(database):
    memory = Memory(database, service=without_models(database))
    memory.record(
        said("Ada", "worksAt", "Acme"),
        observations=[heard("李明住在杭州市"), heard("東京タワーに行きました"), heard("She was running")],
    )
    assert [memory.hits(query)[0][:2] for query in ("杭州", "タワー", "runs", "Ada")] == ["李明", "東京", "Sh", "Ac"]
    assert "DOXA_EMBEDDING_MODEL" in memory.recall("Ada", "degradedReason")["degradedReason"]
