"""The Cypher that writers use to read."""

from doxa.store.cypher import CypherFiles

cypher = CypherFiles("doxa.ingest").load
