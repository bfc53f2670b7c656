// The versions of the server's parts.
CALL dbms.components() YIELD name, versions
RETURN name, versions
