// The space's nodes of one kind.
// include all_{way}
RETURN elementId(n) AS handle, labels(n) AS labels,
// include as_text
AS properties
