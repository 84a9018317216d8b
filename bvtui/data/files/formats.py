"""Which format a file is in, and its contents: unpacked, and no more than the limit."""

import sys
from functools import cache
from pathlib import Path
from typing import Literal

from pandas.io.common import get_handle, infer_compression

from bvtui.core.errors import BadInput, NeedsSetting
from bvtui.core.text import quoted
from bvtui.data import STANDARD_INPUT, limits

Kind = Literal["text", "workbook", "parquet"]

_WORKBOOK, _PARQUET = (".xlsx", ".xlsm"), (".parquet", ".parq", ".pq")
_TEXT = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", "")
_NOT_READ = (
    ".xls .xlsb .ods .numbers .json .jsonl .ndjson .xml .html .htm .pdf .doc .docx .arff .feather .arrow .orc .avro "
    ".sav .dta .sas7bdat .xpt .rds .rda .rdata .mat .h5 .hdf5 .npy .npz .pkl .pickle .db .sqlite .7z .rar"
)
# How binary files begin, to name one that comes without its usual ending.
_SIGNATURES = {
    b"PK\3\4": ".xlsx or .zip",
    b"\xd0\xcf\x11\xe0": ".xls",
    b"PAR1": ".parquet",
    b"\x1f\x8b": ".gz",
    b"BZh91": ".bz2",
    b"\xfd7zXZ": ".xz",
}
_SAVE_AS = "save it as CSV, xlsx or Parquet"


def name_of(path: Path) -> str:
    return "standard input" if str(path) == STANDARD_INPUT else quoted(path.name)


def _ending(path: Path) -> str:
    """The ending that names the format, which in a compressed file is the last but one."""
    if path.suffix.lower() in (".gzip", ".snappy"):  # as Parquet files are often named, for their inner compression
        return Path(path.stem).suffix.lower()
    inner = path.with_suffix("") if path.suffix and infer_compression(path, "infer") else path
    return inner.suffix.lower()


def kind_of(path: Path) -> Kind:
    if (ending := _ending(path)) in _NOT_READ.split():
        raise BadInput(f"cannot read {name_of(path)}: bvtui does not read {ending} files; {_SAVE_AS}")
    return "workbook" if ending in _WORKBOOK else "parquet" if ending in _PARQUET else "text"


def contents(path: Path, most: int) -> bytes:
    try:
        if str(path) == STANDARD_INPUT or path.is_fifo():
            found = _read_once(path, most)
        elif path.is_file():
            limits.refuse_past(path.stat().st_size, most, "bytes")
            found = _read(path, most)
        else:
            problem = "it is a folder, and a table must be one file" if path.is_dir() else "there is no such file"
            raise BadInput(f"cannot read {quoted(path)}: {problem}")
    except BadInput:
        raise
    except Exception as error:  # each kind of compression has errors of its own
        raise BadInput(f"cannot read {name_of(path)}: {error}") from None
    limits.refuse_past(len(found), most, "or more bytes")
    return found


def _read(path: Path, most: int) -> bytes:
    if str(path) != STANDARD_INPUT:
        with get_handle(path, "rb", compression="infer", is_text=False) as opened:
            return bytes(opened.handle.read(most + 1))
    if sys.stdin is None or sys.stdin.isatty():
        raise BadInput("- stands for standard input, and no table was piped in")
    return sys.stdin.buffer.read(most + 1)


# A pipe cannot be read again when a setting changes.
_read_once = cache(_read)


def text_of(path: Path, encoding: str) -> str:
    found, name = contents(path, limits.MOST_BYTES), name_of(path)
    for signature, ending in _SIGNATURES.items():
        if found.startswith(signature):
            advice = (
                _SAVE_AS
                if ending == ".xls"
                else "give it as a file whose name ends so, unpacked if it is in an archive"
            )
            raise BadInput(f"{name} is not text but looks like a {ending} file; {advice}")
    try:
        text = found.decode(encoding)
    except LookupError as error:
        raise NeedsSetting(f"cannot read {name}: {error}; set --encoding to one such as cp1252", "encoding") from None
    except UnicodeError:
        text = "\0"
    if "\0" not in text:
        return text.removeprefix("\ufeff")
    if b"\0" in found and _ending(path) not in _TEXT:
        raise BadInput(f"cannot read {name}: bvtui does not read {_ending(path)} files; {_SAVE_AS}")
    advice = "set --encoding to the one it was saved in, such as cp1252 or utf-16"
    raise NeedsSetting(f"{name} is not {encoding} text; {advice}", "encoding")
