"""This folder's Cypher."""

from doxa.store.cypher import CypherFiles

cypher = CypherFiles(__package__).load
