// Every index, with whether it is ready.
SHOW INDEXES YIELD name, state
