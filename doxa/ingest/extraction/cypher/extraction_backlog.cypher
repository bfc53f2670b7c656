// How many observations wait for the models.
// include unread_{unread}
RETURN count(p) AS observations
