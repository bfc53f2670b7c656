// The index for vectors of one size. Those of different models never meet, since every search names its model.
// Quantization is off, the one choice that means the same in all supported versions: switched on, it is scalar in
// 2026.01 and binary in 2026.10, and `vector.quantization.type` came only with 2026.06.
CREATE VECTOR INDEX passage_vector<size> IF NOT EXISTS FOR (p:Passage) ON p.vector<size> WITH [p.model, p.scope, p.space]
OPTIONS {indexConfig: {
  `vector.dimensions`: <size>, `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false
}}
