// Stores one release's built-in ontology, once for all spaces.
MERGE (o:Ontology {id: $id})
ON CREATE SET o.behaviours = $behaviours, o.documents = $documents
