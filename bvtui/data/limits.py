"""How large a table may be."""

from bvtui.core.errors import BadInput

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 1_000_000, 500, 30_000_000
MOST_BYTES, MOST_WORKBOOK_BYTES, MOST_UNPACKED_BYTES = 100_000_000, 20_000_000, 250_000_000
MOST_CLASSES, MOST_CATEGORIES = 20, 60
TITLE_ROWS = 100  # the header is looked for in so many


def refuse_past(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise BadInput(f"the table has {count:,} {what}, and the limit is {limit:,}; give bvtui a part of it")
