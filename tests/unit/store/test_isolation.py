"""Every Cypher statement is bound to one space."""

import re

from doxa.store.cypher import CypherFiles


def test_every_statement_is_bound_to_its_space():
    """But for those that are about what belongs to none, or that only Doxa's own background work runs."""
    unbound = set()
    for package in ("queries", "ingest", "recall", "store", "operations", "consolidation"):
        files = CypherFiles(f"doxa.{package}")
        for name in (name for name in files.paths if name[0] != "_"):
            text = files.paths[name].read_text()
            if "{" not in "".join(re.findall(r"// include .*", text)) and not re.search(
                r"\$p\.space\b", files.load(name)
            ):
                unbound.add(name)
    assert unbound == {
        *"ontology store_builtin builtins keys lock_keys put_key audit add_audit spaces moved_on copies".split(),
        *"adopt_model models backlog store_vectors trace vector_index gds_version project spaces_with_work".split(),
        *"mark_model embed_again sample_passage try_keywords try_vectors".split(),
        *"await_indexes components index_states read_format write_format".split(),
    }
