// The space's nodes `n` of one label, by an index that starts with `space` and may go on with other properties.
MATCH (n:<label>)
USING INDEX SEEK n:<label>(<index>)
WHERE n.space = $space AND <present>
