"""The criteria on one dataset: their picks, their penalties, their numbers and the folds."""

import math

from bvtui.analyses.report import Listing, Report
from bvtui.analyses.selection import HEADINGS, Selection, cell, selection
from bvtui.core.text import exact, sentence
from bvtui.figures import messages
from bvtui.figures.selection import each_criterion, errors_and_picks, fold_lanes
from bvtui.render.text import Row, prose
from bvtui.tui.scene import Scene
from bvtui.tui.session import Command
from bvtui.tui.widgets.blocks import Cell, Chart, PaneContents, TableBlock
from bvtui.tui.widgets.pane import Pane

_IN_THE_LEDGER = ("dof", "aic", "aicc", "bic", "cv", "cv_se", "loo")
_LEAST_NEEDED = ("dof", "aicc", "loo", "cv_se")


def _selection(scene: Scene) -> Selection:
    return scene.ask(selection, scene.experiment)


def _cursor(scene: Scene) -> float | None:
    """On paper it would only draw the eye from the picks."""
    return None if scene.on_paper else scene.experiment.capacity


def _choose_capacity(value: float) -> Command:
    return lambda session: session.go(session.state.with_experiment(session.state.experiment.change(capacity=value)))


def _k_fold(found: Selection, capacity: float) -> str:
    if not (row := found.at(capacity)) or not math.isfinite(row["cv"]):
        return "too few points"
    return f"{cell(row, 'cv')} ± {cell(row, 'cv_se')}"


class PicksPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        state, found = scene.state, _selection(scene)
        figure = errors_and_picks(found, _cursor(scene), log=state.log, hidden=state.truth_hidden)
        return PaneContents.of(
            figure, _choose_capacity, remark=prose(found.caveats[0], "dim") if found.caveats else None
        )

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return messages.of_selection(_selection(scene))

    @classmethod
    def report(cls, scene: Scene) -> Report:
        return _selection(scene)


class PenaltiesPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        found = _selection(scene)
        panels, why_no_aic = each_criterion(found, log=scene.state.log), ""
        if not found.has("deviance"):
            reason = (
                sentence(found.missing["aic"]) if "aic" in found.missing else "Every fit passes through every point."
            )
            why_no_aic = f"No AIC or BIC. {reason} Cross-validation needs neither a likelihood nor a count."
        if not panels:
            return PaneContents("The other rules", notice=why_no_aic)
        return PaneContents.of(panels, note=prose(why_no_aic, "dim") if why_no_aic else None)


class LedgerPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        found, capacity = _selection(scene), scene.experiment.capacity
        names, values = list(filter(found.has, _IN_THE_LEDGER)), found.column("value")
        rows: list[list[Cell]] = [
            [
                (exact(row["value"]), "chosen" if row["value"] == capacity else "text"),
                *((cell(row, name), "score" if found.is_picked(name, row["value"]) else "dim") for name in names),
            ]
            for row in found.rows
        ]
        table = TableBlock(
            [found.experiment.axis.label, *(HEADINGS[name] for name in names)],
            rows,
            left=0,
            spare=[1 + names.index(name) for name in _LEAST_NEEDED if name in names],
            chosen=values.index(capacity) if capacity in values else None,
            on_pick=lambda index: _choose_capacity(values[index]),
        )
        return PaneContents("The numbers", "each pick is in colour", {"ledger": table})


class FoldsPane(Pane):
    @classmethod
    def contents(cls, scene: Scene) -> PaneContents:
        found, capacity = _selection(scene), scene.experiment.capacity
        figure = fold_lanes(found, capacity)
        key: Row = [
            ("██", "accent"),
            (" held out  ", "text"),
            ("▒▒", "faint"),
            (" fitted  ", "text"),
        ]
        mean = prose(f"Mean of the folds' errors: {_k_fold(found, capacity)}", "strong")
        caption = "dark: held out and scored  pale: fitted" if scene.on_paper else figure.caption
        return PaneContents(figure.title, caption, {"key": [key], "chart": Chart(figure), "mean": mean})

    @classmethod
    def message(cls, scene: Scene) -> messages.Wordings:
        return ["Each fold holds out a few points, fits the rest, and is scored on those few."]

    @classmethod
    def report(cls, scene: Scene) -> Report:
        found = _selection(scene)
        errors = found.by_fold.get(scene.experiment.capacity)
        rows = [
            {"fold": i + 1, "trains": len(train), "validates": len(test), "error": errors[i] if errors else None}
            for i, (train, test) in enumerate(found.splits)
        ]
        return Listing("folds", scene.experiment.reproduction(), rows)
