"""How a recall gets its answer: from claims, from text, or on request from a language model."""
