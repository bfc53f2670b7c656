"""Looks for what an erasure should have removed."""


def gone(memory, *words):
    memory.service.recall_log.flush()
    stored = memory.stored().lower()
    indexed = memory.tamper(
        "CALL db.index.fulltext.queryNodes('passage_words', $q) YIELD node FILTER node.space = $space RETURN node",
        q=" ".join(f"words:{word[:6].lower()}*" for word in words),
    )
    assert not [word for word in words if word.lower() in stored] and not indexed and not memory.verify()
    passages = memory.tamper("MATCH (p:Passage {space: $space}) RETURN count(p)")
    return passages == memory.tamper("MATCH (s:Space {name: $space}) RETURN s.passages")
