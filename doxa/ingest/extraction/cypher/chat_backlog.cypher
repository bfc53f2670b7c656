// How many observations wait for the language model.
// include for_chat_{for_chat}
RETURN count(p) AS observations
