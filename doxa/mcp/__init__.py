"""The MCP tools. They only send GraphQL, so keys, screening and limits hold for them as for any client."""
