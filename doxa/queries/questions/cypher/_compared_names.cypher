// Keeps those whose names pass too. A claim of a $turnable property may pass from its other side.
// include compared_values
WITH c, here, backwards, $turnable <> [] AND c.predicate IN $turnable AND c.object IS NOT NULL AS turns
WITH c, here, backwards, turns,
  CASE WHEN turns OR $subject IS NOT NULL THEN CASE WHEN backwards THEN endNode(c) ELSE startNode(c) END END AS subject,
  CASE WHEN turns OR $object IS NOT NULL THEN CASE WHEN backwards THEN startNode(c) ELSE endNode(c) END END AS object
WITH c, here, backwards, turns, subject, object, subject.name AS subjectName, object.name AS objectName
WITH c, here, backwards, turns,
// include name_key(subject)
AS subjectKey,
// include name_key(object)
AS objectKey
WITH c, here, CASE
  WHEN
    // include passes(subject)
  AND
    // include passes(object)
  THEN backwards
  WHEN turns AND any(keys IN [[objectKey, subjectKey]] WHERE any(subjectKey IN [keys[0]] WHERE any(objectKey IN [keys[1]] WHERE
    // include passes(subject)
  AND
    // include passes(object)
  ))) THEN NOT backwards
END AS backwards
FILTER backwards IS NOT NULL
