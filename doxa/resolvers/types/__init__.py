"""The GraphQL types of results, each with the loaders of its relations."""
