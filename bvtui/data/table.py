"""From columns to a dataset, with an account of everything used, encoded or left out."""

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bvtui.core.dataset import FEWEST_ROWS, Dataset
from bvtui.core.errors import BadInput
from bvtui.core.stacks import ANY_POWER, Array
from bvtui.core.text import listed, quoted
from bvtui.data.dates import looks_like_dates, time_order
from bvtui.data.giveaways import GIVEAWAY, strength
from bvtui.data.reading import MOST_COLUMNS, Sheet

MOST_CLASSES, MOST_CATEGORIES, MOST_CELLS = 20, 60, 30_000_000

_IDENTIFIER = re.compile(r"(?i:\(?unnamed.*|(.*[\s_.-])?(id|uuid|key)|index|row|no\.?|nr\.?|#|rownames)|.*[a-z]I[Dd]")
_FEW_VALUES = 5


@dataclass(frozen=True, eq=False)
class Table:
    dataset: Dataset
    target: str
    frame: pd.DataFrame  # the features before encoding, row for row with the dataset
    classes: tuple[Any, ...]
    along: tuple[int, str]  # the most telling numeric feature, to draw fits against
    giveaways: tuple[str, ...]
    unused: bool  # `features` passes over other columns
    notes: tuple[str, ...]


def build(
    sheet: Sheet, target: str | None, named: tuple[str, ...] | None, group: str | None, time: str | None, classify: bool
) -> Table:
    if len(sheet.cells) < FEWEST_ROWS:
        raise BadInput(f"the table has only {len(sheet.cells)} rows; at least {FEWEST_ROWS} are needed")
    if target is None:
        raise BadInput(f"target is missing; choose from {listed(sheet.names, 'or', 30)}")
    target = sheet.find(target, "target")
    roles = {sheet.find(name, role): role for name, role in ((group, "group"), (time, "time")) if name}
    asked = list(dict.fromkeys(sheet.find(name, "feature") for name in named or ()))
    if target in (*asked, *roles):
        raise BadInput(f"{quoted(target)} is the target, so it cannot also be a feature, a group or the time")
    others = [name for name in sheet.names if name != target]
    candidates = asked or [name for name in others if name not in roles]
    reasons = {name: _why_not(sheet, name, bool(asked), len(candidates)) for name in candidates}
    features = [name for name in candidates if not reasons[name]]
    left_out = [f"{name} ({reason})" for name, reason in reasons.items() if reason]
    if not features or (asked and left_out):
        raise BadInput(f"no feature can be made of {listed(left_out) or 'a table with only the target'}")

    needed = [target, *roles, *features[: len(features) == 1]]
    complete = np.all([sheet.column(name).notna() for name in needed], axis=0)
    rows, times = np.flatnonzero(complete), None
    if len(rows) < FEWEST_ROWS:
        raise BadInput(f"only {len(rows)} rows have {listed(needed)}; at least {FEWEST_ROWS} are needed")
    if time:
        time = sheet.find(time, "time")
        times = time_order(sheet.column(time).iloc[rows], time, sheet.unit)
        rows, times = rows[np.argsort(times, kind="stable")], np.sort(times)
    frame = pd.DataFrame({name: sheet.column(name).iloc[rows] for name in features})
    y, classes = _responses(sheet.column(target).iloc[rows], target, classify)
    x, sources = _encode(frame)
    identifiers = [name for name in others if name not in features and _is_identifier(sheet, name)]
    groups, repeats = _groups(sheet, rows, identifiers, group and sheet.find(group, "group"))
    powers = tuple(min(max(pd.Series(column).nunique() - 1, 1), ANY_POWER) for column in x.T)
    dataset = Dataset(x[None], y[None], powers, None, bool(classes), groups, times, np.arange(len(rows)))

    strengths = {name: strength(frame[name], y, bool(classes)) for name in features}
    giveaways = tuple(name for name in features if len(features) > 1 and strengths[name] > GIVEAWAY)
    drawn = max(range(len(sources)), key=lambda i: (powers[i] > 1, strengths[sources[i]]))
    encoded = [name for name in features if frame[name].dtype != float]
    gaps = [f"{count:,} in {name}" for name, count in frame.isna().sum().nlargest(len(features)).items() if count]
    few = 0 if classes or (y % 1).any() else len(np.unique(y))
    lacking = listed((name for name in needed if sheet.column(name).isna().any()), "or")
    kind = f"{len(classes)} labels, by Brier score" if classes else "a number"
    notes = [
        *sheet.notes,
        f"Read {len(complete):,} rows and used {len(rows):,}"
        + f" (dropped {len(complete) - len(rows):,} that lack {lacking})" * bool(lacking)
        + f". Target: {target} ({kind}). Features: {listed(features, most=20)}.",
        *[f"Encoded as categories: {listed(encoded)}."] * bool(encoded),
        *[f"Left out: {listed(left_out)}."] * bool(left_out),
        *[f"Gaps, filled in inside each fold: {listed(gaps, most=6)}."] * bool(gaps),
        *[f"{target} has only {few} values; if they are classes, set labels."] * (0 < few <= _FEW_VALUES),
        *repeats,
        *(f"Splits keep {'the order of' if role == 'time' else 'rows together by'} {n}." for n, role in roles.items()),
        *(f"{name} all but gives {target} away: would you know it when you predict?" for name in giveaways),
    ]
    unused = bool(asked) and len(asked) + len(identifiers) + len(roles) < len(others)
    return Table(dataset, target, frame, classes, (drawn, sources[drawn]), giveaways, unused, tuple(notes))


def _readable(sheet: Sheet, name: str) -> "pd.Series[Any] | None":
    """For a column that may not be in use, whose stray cells are then no reason to stop."""
    try:
        return sheet.column(name)
    except BadInput:
        return None


def _is_identifier(sheet: Sheet, name: str) -> bool:
    column = None if _IDENTIFIER.fullmatch(name) else _readable(sheet, name)
    if column is not None and column.dtype == float:
        counts_rows = column.iloc[0] in (0, 1) and bool((np.diff(column) == 1).all())
        return counts_rows and name == sheet.names[0] and len(sheet.names) > 2 and sheet.target is None
    wordy = column is not None and column.notna().any() and not looks_like_dates(column)
    return bool((wordy or _IDENTIFIER.fullmatch(name)) and sheet.cells[name].nunique() >= 0.9 * len(sheet.cells))


def _why_not(sheet: Sheet, name: str, asked: bool, candidates: int) -> str | None:
    """The reason that a column makes no feature."""
    if not asked and candidates > 1 and (_is_identifier(sheet, name) or _names_a_thing(sheet, name)):
        counter = not _IDENTIFIER.fullmatch(name) and sheet.column(name).dtype == float
        return "it counts the rows; name it among the features to use it" if counter else "an identifier"
    if not asked and name.startswith("(unnamed"):
        return "no name"
    column = sheet.column(name)
    if (distinct := column.nunique()) < 2:
        return "constant" if distinct else "empty"
    if column.dtype == float:
        return None
    if looks_like_dates(column):
        return "dates, which can serve as the time"
    most = MOST_COLUMNS if asked else min(MOST_CATEGORIES, len(column) // 2)
    return f"text with {distinct:,} different values" if distinct > most else None


def _names_a_thing(sheet: Sheet, name: str) -> bool:
    """A column such as patient_id, which repeats but measures nothing."""
    return bool(_IDENTIFIER.fullmatch(name)) and sheet.cells[name].nunique() > MOST_CATEGORIES


def _responses(column: "pd.Series[Any]", name: str, classify: bool) -> tuple[Array, tuple[Any, ...]]:
    """(R, n): the numbers, or an indicator for each class; for two classes, just the second's."""
    classes = tuple(sorted(column.unique().tolist()))
    if len(classes) < 2:
        raise BadInput(f"target {quoted(name)} is the same in every row, so there is nothing to predict")
    if column.dtype == float and not classify and classes != (0, 1):
        return column.to_numpy()[None], ()
    if len(classes) > min(MOST_CLASSES, len(column) // 2):
        raise BadInput(
            f"target {quoted(name)} has {len(classes):,} different labels, such as {quoted(classes[0])}; "
            f"the most is {MOST_CLASSES}, with two rows each"
        )
    indicators = np.array([column == label for label in classes], dtype=float)
    return indicators[1:] if len(classes) == 2 else indicators, classes


def _encode(frame: pd.DataFrame) -> tuple[Array, list[str]]:
    """Numbers as they are, and an indicator for each category but the commonest. A gap is a category."""
    width = sum(1 if frame[name].dtype == float else frame[name].nunique(dropna=False) - 1 for name in frame)
    if width > MOST_COLUMNS or width * len(frame) > MOST_CELLS:
        raise BadInput(
            f"encoded, the table is {len(frame):,} rows by {width:,} columns, and the limits are "
            f"{MOST_COLUMNS} columns and {MOST_CELLS:,} cells; name fewer features"
        )
    columns: list[Array] = []
    sources: list[str] = []
    for name in frame.columns:
        own = [frame[name].to_numpy()]
        if frame[name].dtype != float:
            codes, _ = pd.factorize(frame[name], use_na_sentinel=False)
            own = [codes == code for code in np.argsort(-np.bincount(codes), kind="stable")[1:]] or [codes]
        columns += own
        sources += [name] * len(own)
    return np.stack(columns, axis=1).astype(float), sources


def _groups(sheet: Sheet, rows: Array, identifiers: list[str], group: str | None) -> tuple[Array | None, list[str]]:
    """A number for each row, shared by duplicates and by members of a group; and what to say about it."""
    columns = {name: _readable(sheet, name) for name in sheet.names if name not in identifiers}
    compared = pd.DataFrame({n: sheet.cells[n] if c is None else c for n, c in columns.items()}).iloc[rows]
    copies = pd.factorize(pd.util.hash_pandas_object(compared, index=False))[0]
    repeats = len(rows) - int(copies.max()) - 1
    notes = [f"Duplicate rows: {repeats:,}, kept on the same side of every split."] * bool(repeats)
    if repeats and math.prod(int(count) for count in compared.nunique()) <= len(rows):
        copies, notes = np.arange(len(rows)), ["Rows repeat because so few are possible; they count as separate."]
    if not group:
        return (copies if copies.max() + 1 < len(rows) else None), notes
    # Copies may sit in different groups, if the group is an identifier. Those groups become one.
    members = pd.factorize(sheet.column(group).iloc[rows])[0]
    joined, before = pd.Series(members), None
    while before is None or not joined.equals(before):
        before, joined = joined, joined.groupby(copies).transform("min").groupby(members).transform("min")
    return joined.to_numpy(), notes
