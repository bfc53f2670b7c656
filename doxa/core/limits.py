"""Every bound on size, depth and time. docs/configuration.md lists them for users."""

from doxa.core.errors import bad_input, limit_exceeded

# Requests
BODY_BYTES = 16 * 1024 * 1024
QUERY_TOKENS = 200_000
QUERY_DEPTH = 20
QUERY_ALIASES = 100
QUERY_FIELDS = 2_000
RESULT_OBJECTS = 200_000
RESULT_CHARS = 100_000_000
READ_SECONDS = 30
CONCURRENT_READS = 16
CONCURRENT_WRITES = 32
OPEN_REQUESTS = 1_000

# Text
SPACE_CHARS = 100
NAME_CHARS = 500
VALUE_CHARS = 10_000
REASON_CHARS = 10_000
TEXT_CHARS = 1_000_000
TAGS = 100
ENTITY_NAMES = 1_000
METADATA_CHARS = 65_536
METADATA_DEPTH = 32

# Writes
BATCH_SIZE = 10_000
COMMIT_STATEMENTS = 200_000
COMMIT_CONFLICTS = 200_000
WRITE_SECONDS = 600
TURTLE_CHARS = 5_000_000
IRI_CHARS = 2_000
ONTOLOGY_DOCUMENTS = 200
PROPERTY_AXIOMS = 5_000
PROPERTY_ANCESTORS = 50
CLASS_ANCESTORS = 200
DISJOINT_PAIRS = 200_000

# Files to import
IMPORT_LINE_CHARS = 1_000_000
IMPORT_PIPE_BYTES = 4096 * 1024 * 1024
XLSX_BYTES = 1024 * 1024 * 1024
XLSX_TEXT_BYTES = 64 * 1024 * 1024
XLSX_PART_BYTES = 8 * 1024 * 1024
XLSX_RATIO = 100
XLSX_ROWS = 1_048_576
XLSX_MERGES = 100_000

# Reads
PAGE_SIZE = 10_000
VISITED_ENTITIES = 10_000
VISITED_CLAIMS = 100_000
COMPARED_NAMES = 100_000
CHAIN_LENGTH = 200
STEPS = 16
STEP_PREDICATES = 100
HOPS = 50
SEARCH_WORK = 1_000_000
QUESTION_CHARS = 100_000
QUESTION_TERMS = 64
RECALL_HITS = 500
PROMPT_TOKENS = 1_000_000
NEIGHBOURHOOD_HOPS = 3
CYPHER_CHARS = 100_000
CYPHER_ROWS = 100_000
CYPHER_RESULT_BYTES = 64 * 1024 * 1024
CYPHER_SECONDS = 300


def at_most(what: str, count: int, limit: int, advice: str) -> None:
    if count > limit:
        raise limit_exceeded(f"{what}: {count:,} is over the limit of {limit:,}. {advice}")


def check_page(first: int, skip: int = 0) -> None:
    if first < 0 or skip < 0:
        raise bad_input(f"first and skip cannot be negative, but got {min(first, skip)}. Give 0 or more.")
    at_most("first", first, PAGE_SIZE, "Ask for it in pages.")
