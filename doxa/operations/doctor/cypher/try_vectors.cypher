// The scopes of the passages that recall's vector search finds.
WITH $vector AS vector
// include recall/nearest_scope
RETURN DISTINCT p.scope AS scope
