"""What the readers refuse. docs/importing.md lists these with what real papers need."""

# Characters.
RECORD = 4_000_000  # one JSON line or XML item
ENDLESS_LINE = 50_000_000  # a JSON line past RECORD is skipped; past this, its end is not waited for
TITLE = 2_000
ABSTRACT = 20_000
AUTHOR_LIST = 500_000
NOTE = 5_000  # comments, DOI or journal reference

# Counts.
AUTHORS = 10_000
CATEGORIES = 30
VERSIONS = 999
NESTING = 50  # of JSON values or XML elements
BAD_RECORDS_IN_A_ROW = 5_000  # more than a day of arXiv

GZIP_RATIO = 300
GZIP_ALLOWANCE = 4_000_000  # bytes that may unpack at any ratio

FEED_ITEMS = 2_000  # arXiv's own limit: it drops the rest of a feed without saying so
