// Every model that the store has used, the current one first.
MATCH (m:Model)
USING INDEX SEEK m:Model(id)
WHERE m.id > ''
RETURN m.id, m.name, m.size, m.probe, m.wholeTexts ORDER BY m.adopted DESC
