"""GraphQL operations and loaders."""
