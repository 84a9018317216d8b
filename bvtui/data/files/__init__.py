"""From a file as someone saved it to named columns of cells."""

import io
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from bvtui.core.errors import BadInput
from bvtui.core.text import quoted
from bvtui.data import limits
from bvtui.data.files import formats, workbook
from bvtui.data.files.dialect import text_grid
from bvtui.data.files.layout import find_table
from bvtui.data.sheet import Origin, Sheet


class FileOptions(NamedTuple):
    """The settings that say how a file is laid out."""

    encoding: str = "utf-8"
    sheet: str | None = None
    header: int | str | None = None


def read_file(path: Path, options: FileOptions) -> Sheet:
    kind, name = formats.kind_of(path), formats.name_of(path)
    if options.sheet and kind != "workbook":
        raise BadInput(f"sheet {quoted(options.sheet)} cannot be used: {name} is not an xlsx workbook")
    if kind == "parquet":
        if options.header:
            raise BadInput(f"header {quoted(options.header)} cannot be used: a Parquet file names its own columns")
        return _parquet(formats.contents(path, limits.MOST_BYTES), name)
    if kind == "workbook":
        grid = workbook.grid(formats.contents(path, limits.MOST_WORKBOOK_BYTES), name, options.sheet)
    else:
        first_line = options.header if isinstance(options.header, int) else 1
        grid = text_grid(formats.text_of(path, options.encoding), name, first_line)
    return find_table(grid, options.header)


def _parquet(contents: bytes, name: str) -> Sheet:
    from pyarrow import ArrowException
    from pyarrow.parquet import read_metadata

    try:
        about = read_metadata(io.BytesIO(contents))
        limits.refuse_past(about.num_rows, limits.MOST_ROWS, "rows")
        limits.refuse_past(about.num_columns, limits.MOST_COLUMNS, "columns")
        limits.refuse_past(about.num_rows * about.num_columns, limits.MOST_CELLS, "cells")
        frame = pd.read_parquet(io.BytesIO(contents))
    except (ArrowException, OSError) as error:
        raise BadInput(f"{name} cannot be read as Parquet: {error}") from None
    # A named index, such as a date, can be named as the time or a feature, but is no column otherwise.
    index = [level for level in frame.index.names if level and level not in frame.columns]
    levels = {str(level): frame.index.get_level_values(str(level)) for level in index}
    return Sheet.of_frame(frame.assign(**levels)[[*levels, *frame.columns]], Origin.PARQUET, from_index=tuple(levels))
