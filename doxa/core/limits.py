"""Every bound on size, depth and time. docs/reference/configuration.md lists them for users."""

from typing import NamedTuple

from doxa.core.errors import DoxaError, bad_input, limit_exceeded


class Share(NamedTuple):
    """For one kind of work: the threads, and how many requests one space or key may have running or waiting."""

    threads: int
    space_threads: int
    key_threads: int
    space_queue: int = 256
    key_queue: int = 512


# Requests
BODY_BYTES = 16 * 1024 * 1024
QUERY_TOKENS = 200_000
QUERY_DEPTH = 20
QUERY_ALIASES = 100
QUERY_FIELDS = 2_000
RESULT_OBJECTS = 200_000
RESULT_CHARS = 100_000_000
READ_SECONDS = 30
OPEN_REQUESTS = 4_000
READS = Share(24, 8, 16)
SEARCHES = Share(12, 3, 6)
WRITES = Share(48, 4, 32)
JOBS = Share(16, 2, 10)
PARSES = Share(4, 4, 2)

# Subscriptions
SUBSCRIPTIONS = 10_000
KEY_SUBSCRIPTIONS = 2_000
SOCKETS = 10_000
MESSAGES = Share(4, 2, 2, SUBSCRIPTIONS, SUBSCRIPTIONS)
SOCKET_BACKLOG = 1_000
SUBSCRIBER_LAG = 1_000
SUBSCRIBER_STALL_SECONDS = 600
SOCKET_INIT_SECONDS = 10

# API keys
API_KEYS = 10_000
KEY_NAMES = 1_000
DEFAULT_REQUESTS_PER_MINUTE = 6_000
REQUESTS_PER_MINUTE = 1_000_000
ROTATION_GRACE_DAYS = 30

# Text
SPACE_CHARS = 100
NAME_CHARS = 500
VALUE_CHARS = 10_000
REASON_CHARS = 10_000
TEXT_CHARS = 1_000_000
TAGS = 100
PATHS = 10_000
PATH_CHARS = 4_096
CONDITIONS = 100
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

# Whole spaces
VERIFIED_STATEMENTS = 5_000_000
BACKUP_BYTES = 65_536 * 1024 * 1024
BACKUP_LINE_BYTES = 256 * 1024 * 1024

# Files to import
IMPORT_LINE_CHARS = 1_000_000
IMPORT_PIPE_BYTES = 4096 * 1024 * 1024
IMPORT_RDF_BYTES = 48 * 1024 * 1024
IMPORT_RDF_TRIPLES = 500_000
XLSX_BYTES = 1024 * 1024 * 1024
XLSX_TEXT_BYTES = 64 * 1024 * 1024
XLSX_PART_BYTES = 8 * 1024 * 1024
XLSX_RATIO = 100
XLSX_ROWS = 1_048_576
XLSX_MERGES = 100_000
DOCUMENT_BYTES = 256 * 1024 * 1024
DOCUMENT_CHARS = 32 * 1024 * 1024
DOCUMENT_SECONDS = 600
DOCUMENT_MEMORY_BYTES = 4096 * 1024 * 1024
PDF_PAGES = 2_000
DOCX_XML_BYTES = 64 * 1024 * 1024
FOLDER_FILES = 100_000
ZIPPED_FOLDER_BYTES = 4096 * 1024 * 1024
UPLOAD_BYTES = 1024 * 1024 * 1024
UPLOAD_STALL_SECONDS = 60
UPLOAD_LISTED_REFUSALS = 1_000
CONCURRENT_UPLOADS = 8
SPACE_UPLOADS = 4
KEY_UPLOADS = 4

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
RECALL_PATHS = 500
PROMPT_TOKENS = 1_000_000
NEIGHBOURHOOD_HOPS = 3
OPEN_RUNS = 10
CYPHER_CHARS = 100_000
CYPHER_ROWS = 100_000
CYPHER_RESULT_BYTES = 64 * 1024 * 1024
CYPHER_SECONDS = 300


def at_most(what: str, count: int, limit: int, advice: str) -> None:
    if count > limit:
        raise over(what, count, limit, advice)


def over(what: str, count: int, limit: int, advice: str) -> DoxaError:
    return limit_exceeded(f"{what}: {count:,} is over the limit of {limit:,}. {advice}")


def check_page(first: int, skip: int = 0, name: str = "first") -> None:
    if first < 0 or skip < 0:
        raise bad_input(f"{name} and skip cannot be negative, but got {min(first, skip)}. Give 0 or more.")
    at_most(name, first, PAGE_SIZE, "Ask for it in pages.")
