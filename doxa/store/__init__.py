"""Neo4j: the driver, transactions, migrations and the managed server."""
