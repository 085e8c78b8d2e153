"""The stated limits of a document."""

MAX_FILE_BYTES = 50_000_000
MAX_TEXT_CHARACTERS = 20_000_000
MAX_DEPTH = 100
"""Nodes inside nodes. A level of list counts for two: the list and its item."""
MAX_UNPACKED_BYTES = 200_000_000
MAX_ARCHIVE_ENTRIES = 10_000
"""Of a zip, which a DOCX or an ODT file also is."""
MAX_TAGS = 4_000_000
"""In the XML or HTML of one file."""
MAX_TAG_DEPTH = 240
MAX_TABLE_CELLS = 500_000
"""In all the tables of an imported file, a merged cell counting for all that it covers."""
MAX_PDF_PAGES = 3_000
MAX_IMAGE_PIXELS = 50_000_000
"""Of an image in a PDF, which has to be decoded to be taken out."""
