// Makes other changes of keys wait, and tells every server that there has been one.
MATCH (d:Doxa {name: 'store'})
// include store/lock(d)
SET d.keyChanges = coalesce(d.keyChanges, 0) + 1
