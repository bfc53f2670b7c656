// The passage `p`, with the cosine between it and the question's `vector`.
p {
  .words, .start, .end, .tellsTime, .asks,
  cosine: CASE WHEN p.model = $model THEN 2 * vector.similarity.cosine(p[$property], vector) - 1 END
}
