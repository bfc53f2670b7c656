"""The rules of belief: trust in sources, the strength of claims, conflicts and canonization."""
