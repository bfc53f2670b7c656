"""The Cypher that reads."""

from doxa.store.cypher import CypherFiles

cypher = CypherFiles("doxa.queries").load
