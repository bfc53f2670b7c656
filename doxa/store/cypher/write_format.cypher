// Records that a migration is complete. A slower server never lowers the number.
MERGE (d:Doxa {name: 'store'})
// include store/lock(d)
SET d.format = CASE WHEN d.format > $version THEN d.format ELSE $version END
