// The handles of the space's nodes of one kind.
// include all_{way}
RETURN elementId(n) AS handle
