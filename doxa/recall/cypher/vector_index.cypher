// The index for vectors of one size. Those of different models never meet, since every search names its model.
CREATE VECTOR INDEX passage_vector<size> IF NOT EXISTS FOR (p:Passage) ON p.vector<size> WITH [p.model, p.scope, p.space]
OPTIONS {indexConfig: {`vector.dimensions`: <size>, `vector.similarity_function`: 'cosine'}}
