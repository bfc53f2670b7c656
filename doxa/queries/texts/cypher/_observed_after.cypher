// Whether `o` stands in the snapshot, and comes after the cursor.
o.space = $space AND o.position > $after AND o.revision <= $revision AND NOT
// include withdrawn
