"""Pure rules for answering a question from what people have said, around a model that picks a span of a sentence."""
