// Every model that the store has used, the current one first.
MATCH (m:Model)
USING INDEX SEEK m:Model(id)
WHERE m.id > ''
RETURN m.id AS id, m.name AS name, m.size AS size, m.probe AS probe, m.wholeTexts AS wholeTexts
ORDER BY m.adopted DESC
