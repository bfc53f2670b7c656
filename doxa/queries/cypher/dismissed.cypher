// Whether a reviewer has let this conflict stand.
WITH $id AS id
RETURN
// include dismissed
AS dismissed
