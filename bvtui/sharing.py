"""An experiment as a file, and as the command that reproduces it."""

import json
import os
import shlex
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from bvtui.core.errors import BadInput
from bvtui.core.measures.hand import Hand
from bvtui.core.measures.plane import Spots
from bvtui.core.measures.scores import Scores
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.kinds import Choice, Held, Number, Numbers, Switch
from bvtui.core.settings.record import checked, plain_value, spelled
from bvtui.core.text import listed, only_if, quoted
from bvtui.data import STANDARD_INPUT, is_bundled
from bvtui.experiment import Experiment
from bvtui.figures.curves import CHART_STYLES, ChartStyle
from bvtui.files import FORMAT, read_toml
from bvtui.pages import FIRST_PAGE, PAGES
from bvtui.state import PROBES, State

PAGE, CHART = Choice(tuple(PAGES)), Choice(CHART_STYLES)
_RECORDS = ("settings", "pinned", "scores", "hand")


def _page_name(state: State) -> str:
    """Only a guide can open some pages."""
    return state.page.name if state.page.name in PAGES else FIRST_PAGE.name


def stored_table(value: object, name: str) -> dict[str, Any]:
    """Settings from a file, which may never name code to import."""
    if not isinstance(value, dict):
        raise BadInput(f"{name} must be a table of settings, not {quoted(value)}")
    if value.keys() & {"estimator", "params"}:
        raise BadInput("a file cannot name an estimator; only the command line and Python may name code to import")
    if not isinstance(value.get("data", ""), str):
        raise BadInput(f"data must be a file name, not {quoted(value['data'])}")
    return value


def located(settings: Mapping[str, Any], file: Path) -> dict[str, Any]:
    """With the table found relative to the file that names it."""
    data = settings.get("data")
    if not data or is_bundled(data):
        return dict(settings)
    named = os.path.expanduser(data)
    beside = os.path.join(file.parent, named)
    # Through a link, ".." may have been meant from where the file really is, or from where it seems to be.
    places = (beside, os.path.join(file.resolve().parent, named), os.path.abspath(beside))
    found = next((place for place in places if os.path.exists(place)), beside)
    return {**settings, "data": os.path.abspath(found) if Path(found).name == STANDARD_INPUT else str(Path(found))}


def refuse_other_keys(content: Mapping[str, Any], allowed: tuple[str, ...]) -> None:
    for key in content:
        if key not in allowed:
            raise BadInput(f"{quoted(key)} is not a key here; use {listed(allowed, 'or', most=len(allowed))}")


class Saved(NamedTuple):
    """An experiment file, read but for any table that it names."""

    settings: Settings
    pinned: Settings | None
    view: State  # everything else

    def opened(self, experiment: Experiment | None = None) -> State:
        """`experiment` stands in for the one that was saved."""
        experiment = experiment or Experiment.of(self.settings)
        pinned = None if self.pinned is None else experiment.with_settings(self.pinned)
        return replace(self.view, experiment=experiment, pinned=pinned)


def load_experiment(path: Path) -> Saved:
    content = read_toml(path)
    try:
        if "step" in content:
            raise BadInput("it is a lesson; open it with bvtui learn")
        refuse_other_keys(content, ("page", "chart", "log", "beside", "probes", "map_probes", *_RECORDS))
        tables = {name: located(stored_table(content.get(name, {}), name), path) for name in _RECORDS}
        view = State(
            scores=Scores.of(tables["scores"]),
            hand=Hand.of(tables["hand"]),
            chart=_chart_style(content),
            beside=checked("beside", Switch(), content.get("beside", False)),
            probes=checked("probes", Numbers(2, 2, Number(0, 1)), content.get("probes", PROBES)),
            spots=_spots(content),
        ).on_page(PAGES[checked("page", PAGE, content.get("page", FIRST_PAGE.name))])
        return Saved(
            Settings.of(tables["settings"]), Settings.of(tables["pinned"]) if "pinned" in content else None, view
        )
    except BadInput as error:
        raise BadInput(f"{path.name}: {error}") from None


def _spots(content: Mapping[str, Any]) -> Spots | None:
    if "map_probes" not in content:
        return None
    shares = checked("map_probes", Numbers(4, 4, Number(0, 1)), content["map_probes"])
    return shares[:2], shares[2:]


def _chart_style(content: Mapping[str, Any]) -> ChartStyle:
    """`log` is the short way to ask for separate lines."""
    lines = "log" if checked("log", Switch(), content.get("log", True)) else "linear"
    style: ChartStyle = checked("chart", CHART, content.get("chart", lines if "log" in content else "stacked"))
    return style


def experiment_text(state: State, file: Path) -> str:
    """TOML, to be kept as `file`."""
    lines = [
        f"format = {FORMAT}",
        f'page = "{_page_name(state)}"',
        f'chart = "{state.chart}"',
        *only_if(state.beside, "beside = true"),
    ]
    lines.append(f"probes = {json.dumps([round(share, 6) for share in state.probes])}")
    if state.spots:
        lines.append(f"map_probes = {json.dumps([round(share, 6) for spot in state.spots for share in spot])}")
    tables = {"settings": _storable(state.settings, file)}
    if state.pinned:
        tables["pinned"] = _storable(state.pinned.settings, file)
    tables |= {
        name: record.changed() for name, record in (("scores", state.scores), ("hand", state.hand)) if record.changed()
    }
    for name, values in tables.items():
        lines += ["", f"[{name}]", *(f"{key} = {_toml(value)}" for key, value in values.items())]
    return "\n".join(lines) + "\n"


def _storable(settings: Settings, file: Path) -> dict[str, Any]:
    values = settings.changed()
    if settings.estimator is not None or isinstance(settings.data, Held):
        raise BadInput("A file cannot name an estimator or hold a Python object; c copies the command instead.")
    if settings.data == STANDARD_INPUT:
        raise BadInput("The table came from standard input, which a file cannot name; save the table first.")
    if settings.data and not is_bundled(settings.data):
        table = Path(settings.data).expanduser()
        values["data"] = os.path.relpath(table.parent.resolve() / table.name, file.resolve().parent)
    return values


def _toml(value: object) -> str:
    """JSON's scalars and arrays are TOML's too, but for one control character."""
    return json.dumps(plain_value(value), ensure_ascii=False).replace("\x7f", "\\u007f")


def command(state: State) -> str:
    """What to type to get this screen's numbers again."""
    record = state.record
    words, values = ["bvtui"], record.changed()
    if isinstance(record, Hand):
        words += ["decompose", *Hand.declared()["predictions"].kind.show(record.predictions).split(",")]
        values = {"truth": record.truth, "noise_variance": record.noise_variance}
    elif isinstance(record, Scores):
        words.append("diagnose")
        values = {"train": record.train, "validation": record.validation} | values
    for name, value in values.items():
        if isinstance(value, Held):
            raise BadInput(f"The {name} is a Python object, which a command cannot name.")
        shown = record.declared()[name].kind.show(value)
        words += [f"--{spelled(name)}", *([] if value is True else shown.split(",") if name == "domain" else [shown])]
    if isinstance(record, Settings) and _page_name(state) != FIRST_PAGE.name:
        words += ["--page", _page_name(state)]
    return shlex.join(words)
