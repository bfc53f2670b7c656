// Whether the database holds anything, and the number of the last migration if it is Doxa's.
RETURN EXISTS { () } AS occupied, head(COLLECT { MATCH (d:Doxa) RETURN d.format }) AS format
