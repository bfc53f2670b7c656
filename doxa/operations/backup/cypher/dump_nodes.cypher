// The space's nodes of one kind.
// include all_{way}
RETURN elementId(n), labels(n),
// include as_text
