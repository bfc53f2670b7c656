// Records that a migration is complete. A slower server never lowers the number.
MERGE (d:Doxa {name: 'store'})
SET d.format = CASE WHEN d.format > $version THEN d.format ELSE $version END
