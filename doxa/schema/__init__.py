"""GraphQL scalars, enums, inputs and plain types, and the committed SDL."""
