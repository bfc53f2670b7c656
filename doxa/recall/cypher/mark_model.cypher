// Notes whether each vector of these models stands for the whole of its text.
MATCH (m:Model)
USING INDEX SEEK m:Model(id)
WHERE m.id IN $ids
SET m.wholeTexts = $wholeTexts
