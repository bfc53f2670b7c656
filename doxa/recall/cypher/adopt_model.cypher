// Makes this the model that passages are embedded with.
MERGE (m:Model {id: $id})
ON CREATE SET m.probe = $probe, m.wholeTexts = $wholeTexts
SET m.name = $name, m.size = $size, m.adopted = datetime()
