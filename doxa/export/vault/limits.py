"""The bounds of a vault. docs/guides/console.md lists them for users."""

CLAIMS = 500_000
REVIEW_ITEMS = 10_000

# Of one claim
EVIDENCE = 100
RIVALS = 20
VERSIONS = 20
QUOTE_CHARS = 1_000

# Of one note
PAGE_ENTRIES = 500
PAGE_CHARS = 500_000
STEM_BYTES = 120
KEY_BYTES = 40
