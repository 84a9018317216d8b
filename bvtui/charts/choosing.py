"""The criteria on one dataset: what each picks, what it is made of, and the folds behind it."""

import math
from typing import Any

import numpy as np

from bvtui.analysis.selection import Selection, cell, selection, selection_key
from bvtui.charts.curves import error_scale
from bvtui.charts.grid import Grid
from bvtui.charts.lines import Cell, Line, Panel, as_many_as_fit, table, window, wrap
from bvtui.charts.plot import gutter
from bvtui.charts.scales import Scale, Stops
from bvtui.charts.scene import Scene, notice
from bvtui.charts.series import Series, chart, y_ticks
from bvtui.core.criteria import CRITERIA
from bvtui.core.text import exact, figure

_SHORT = CRITERIA | {"cv_1se": "1-SE", "loo": "LOO"}
_INKS = {"aic": "first", "aicc": "first", "bic": "second", "cv": "accent", "cv_1se": "accent", "loo": "second"}
_MARGIN = 7


def _selection(scene: Scene) -> Selection:
    return scene.ask(selection, selection_key(scene.state.settings))


def _column(found: Selection, name: str) -> tuple[float, ...]:
    return tuple(row[name] for row in found.rows)


def _with_error(row: dict[str, Any] | None) -> str:
    if not row or not math.isfinite(row["cv"]):
        return "too few points"
    return f"{figure(row['cv'], 'cv' in row['unsettled'])} ± {figure(row['cv_se'])}"


def picks(scene: Scene, width: int, height: int) -> Panel:
    found, state = _selection(scene), scene.state
    values, knows = _column(found, "value"), found.truly_best is not None and not state.hidden
    chosen = {_SHORT[name]: (value, _INKS[name]) for name, value in found.picks.items() if value is not None}
    chosen |= {"truth": (found.truly_best, "total")} if knows and found.truly_best is not None else {}
    remark = wrap(found.remarks[0], width, "dim") if len(found.remarks) > 1 or found.missing else []
    cv = _column(found, "cv")
    series = [
        Series("training", "train", values, _column(found, "train"), dashed=True),
        Series("LOO", _INKS["loo"], values, _column(found, "loo")),
        Series("true error", "total", values, _column(found, "true") if knows else ()),
        Series(
            "k-fold",
            _INKS["cv"],
            values,
            cv,
            unsettled=tuple(row["value"] for row in found.rows if row["unsettled"]),
        ),
    ]
    series = [each for each in series if np.isfinite(each.y).any()]
    errors = [error for each in reversed(series[1:] or series) for error in each.y if math.isfinite(error)]
    scale = error_scale(errors, [max(min(series[0].y), min(errors) / 3)], state.log)
    rows = height - len(chosen) - len(remark)
    lines: list[Line] = []
    strip = Grid(width, len(chosen))
    indent = max(_MARGIN - gutter(y_ticks(scale, max(rows, 4))), 0)
    drawn = chart(tuple(series), Stops(values), scale, width - indent, max(rows, 4))
    if rows >= 5:
        lines = [[(" " * indent, "text"), *line] for line in drawn.with_cursor(scene.plan.capacity).lines()]
    for row, (name, (value, ink)) in enumerate(chosen.items()):
        for stop in values:
            strip.write(row, indent + drawn.column(stop), "·", "faint")
        strip.write(row, 0, name, ink)
        column, label = indent + drawn.column(value), exact(value)
        mark = "★" if name == "truth" else "●"
        if column + len(label) + 3 <= width:
            strip.write(row, column, f"{mark} {label} ", ink)
        else:
            strip.write(row, column - len(label) - 2, f" {label} {mark}", ink)
    title = f"Picking the {scene.plan.family.capacity.label} from one dataset"
    targets = tuple(each.moved(0, indent) for each in drawn.targets("capacity"))
    here = found.at(scene.plan.capacity)
    footer = f"k-fold {_with_error(here)}   " * bool(here and width >= 46) + "● picks" + "  ★ best" * knows
    return Panel(title, lines + strip.lines() + remark, footer, targets)


def penalties(scene: Scene, width: int, height: int) -> Panel:
    found, title = _selection(scene), "Likelihood and penalty"
    values, deviance = _column(found, "value"), np.array(_column(found, "deviance"))
    if "aic" in found.missing or np.isnan(deviance).all():
        reason = found.remarks[0] if "aic" in found.missing else "Every fit passes through every point."
        return notice(title, f"{reason} Cross-validation needs neither a likelihood nor a count.", width, height)
    series = (
        Series("−2 log L", "train", values, tuple(deviance.tolist())),
        *(Series(CRITERIA[name], _INKS[name], values, _column(found, name)) for name in ("bic", "aic")),
    )
    low, best = float(np.nanmin(deviance)), float(np.nanmin(series[1].y))
    reach = min(max(best - low, 10) * 2.5, 500)
    scale = Scale.around(max(low, best - reach), min(float(np.nanmax(series[1].y)), best + reach))
    sums: list[Line] = []
    if row := found.at(scene.plan.capacity):
        rows: list[list[Cell]] = [[("", "dim"), ("−2 log L", "train"), ("penalty", "dim"), ("sum", "dim")]]
        for name in ("aic", "aicc", "bic"):
            parts = (cell("aic", row[key]) for key in ("deviance", f"{name}_penalty", name))
            rows.append(
                [
                    (CRITERIA[name], _INKS[name]),
                    *(sign + part for sign, part in zip(("", "+ ", "= "), parts, strict=True)),
                ]
            )
        sums = table(rows, width) if height >= 12 else []
    drawn = chart(series, Stops(values), scale, width, height - len(sums))
    lines = drawn.with_cursor(scene.plan.capacity).lines() + sums
    return Panel(title, lines, "R's convention: σ is counted", drawn.targets("capacity"))


def ledger(scene: Scene, width: int, height: int) -> Panel:
    found = _selection(scene)
    names = {"dof": "dof", "aic": "AIC", "aicc": "AICc", "bic": "BIC", "cv": "k-fold", "cv_se": "± se", "loo": "LOO"}
    names = {name: title for name, title in names.items() if np.isfinite(_column(found, name)).any()}
    rows: list[list[Cell]] = [
        [(scene.plan.family.capacity.label, "dim"), *((t, _INKS.get(n, "dim")) for n, t in names.items())]
    ]
    for row in found.rows:
        value = row["value"]
        cells = (
            (
                cell(n, row[n]) + "?" * (n in row["unsettled"]),
                _INKS[n] if found.picks.get(n) is not None and found.picks[n] == value else "dim",
            )
            for n in names
        )
        rows.append([(exact(value), "chosen" if value == scene.plan.capacity else "text"), *cells])
    spare = [1 + list(names).index(name) for name in ("dof", "aicc", "loo", "cv_se") if name in names]
    head, *body = table(rows, width, left=0, spare=spare)
    values = _column(found, "value")
    place = values.index(scene.plan.capacity) if scene.plan.capacity in values else 0
    return Panel("The numbers", [head, *window(body, height - 1, place)[0]], "each pick is in colour")


def folds(scene: Scene, width: int, height: int) -> Panel:
    found, planned = _selection(scene), scene.plan
    dataset, errors = planned.dataset, found.by_fold.get(planned.capacity)
    order = "x" if not planned.table else "time" if dataset.times is not None else "row"
    place = np.argsort(np.argsort(dataset.x[0, :, 0])) if order == "x" else np.arange(dataset.points)
    room = max(width - 11, 1)
    cells, shown = min(room, dataset.points), min(room, dataset.points) if order != "time" else dataset.points
    each, lines = room // cells, []
    for k, split in enumerate(found.splits):
        roles = np.full(cells, " ")
        for rows, mark in ((split.train, "·"), (split.test, "█")):
            roles[place[rows][place[rows] < shown] * cells // shown] = mark
        marks = [
            (role * each if role != "·" else "·".center(each), "accent" if role == "█" else "dim") for role in roles
        ]
        lines.append([(f"{k + 1:>2} ", "dim"), *marks, (f" {figure(errors[k]) if errors else '-':>7}", "text")])
    summary = wrap(f"Mean over the folds: {_with_error(found.at(planned.capacity))}", width, "strong")
    head: Line = [("   █ validates", "accent"), ("   · trains", "dim")]
    head = [*head, ("error".rjust(max(3 + cells * each + 8 - 25, 6)), "dim")]
    keep = max(height - 1 - len(summary), 1)
    body = lines if len(lines) <= keep else [*lines[: keep - 1], [(f"   and {len(lines) - keep + 1} more", "dim")]]
    note = wrap("Each row is one fit, scored on the points that it did not see.", width, "dim")
    title = f"{len(found.splits)} folds at {planned.family.capacity.name(planned.capacity)}"
    footer = f"the first {shown} of {dataset.points:,}" if shown < dataset.points else "points"
    return Panel(title, as_many_as_fit([[head, *body], summary, note], height), f"{footer}, in order of {order}")
