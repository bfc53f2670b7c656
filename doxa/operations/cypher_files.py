"""The Cypher of operations."""

from doxa.store.cypher import CypherFiles

cypher = CypherFiles("doxa.operations").load
