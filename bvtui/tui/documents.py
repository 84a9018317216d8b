"""Saving, opening, exporting and copying."""

import os
from collections.abc import Callable
from pathlib import Path

from bvtui import sharing
from bvtui.analysis.diagnosis import of_scores
from bvtui.analysis.levers import levers
from bvtui.analysis.report import Report
from bvtui.analysis.selection import selection, selection_key
from bvtui.analysis.sweeps import sweep, sweep_key
from bvtui.analysis.tournament import tournament
from bvtui.analysis.worked import Decomposition
from bvtui.charts.remedies import diagnosed
from bvtui.core.errors import BadInput
from bvtui.core.text import quoted
from bvtui.files import write_whole
from bvtui.lessons.menu import Menu
from bvtui.lessons.mystery import Case
from bvtui.tui import editing
from bvtui.tui.prompt import Prompt
from bvtui.tui.session import Session


def _ask_for_path(session: Session, question: str, suggestion: str, use: Callable[[Path], None]) -> None:
    def accept(text: str) -> None:
        if not text.strip():
            raise BadInput("Type a file name, or press Esc.")
        use(Path(os.path.expanduser(text.strip())))

    session.prompt = Prompt(accept, suggestion, question)


def _write(session: Session, path: Path, text: str, overwrite: bool = False) -> None:
    def confirmed(reply: str) -> None:
        if reply.strip().lower() in ("y", "yes"):
            _write(session, path, text, overwrite=True)
        else:
            session.say(f"Left {quoted(path.name)} as it was.", "dim")

    try:
        write_whole(path, text, overwrite)
        session.say(f"Wrote {path}")
    except FileExistsError:
        session.prompt = Prompt(confirmed, "no", f"{quoted(path.name)} exists. Overwrite it? (yes/no)")


def save(session: Session) -> None:
    def to(path: Path) -> None:
        path = path if path.suffix.lower() == ".toml" else Path(f"{path}.toml")
        _write(session, path, sharing.experiment_text(session.state, path))

    sharing.experiment_text(session.state, Path())  # refuses before asking for a name
    _ask_for_path(session, "Save the experiment as", "experiment.toml", to)


def open_file(session: Session) -> None:
    def read(path: Path) -> None:
        if path.suffix.lower() == ".toml":
            opened = sharing.load_experiment(path)
            session.guide = None
            session.go(opened)
        else:
            session.guide = None
            session.go(session.state.on_page("explore"))
            editing.set_row(session, "data", str(path))

    _ask_for_path(session, "Open an experiment or a table", "", read)


def _report(session: Session) -> Report:
    state, ask = session.state, session.runner
    if isinstance(session.guide, Menu | Case):
        return session.progress.results()
    match state.page_name:
        case "hand":
            return Decomposition(state.hand)
        case "numbers":
            return of_scores(state.scores)
        case "diagnose":
            return diagnosed(session.scene)
        case "levers":
            return ask(levers, state.settings)
        case "tournament":
            return ask(tournament, selection_key(state.settings))
        case "select" | "folds":
            return ask(selection, selection_key(state.settings))
    return ask(sweep, sweep_key(state.settings))


def export(session: Session) -> None:
    report = _report(session)

    def to(path: Path) -> None:
        if (suffix := path.suffix.lower()) not in (".csv", ".json"):
            raise BadInput("End the name with .csv or .json.")
        _write(session, path, (report.to_csv() if suffix == ".csv" else report.to_json()) + "\n")

    _ask_for_path(session, "Export the numbers as (.csv or .json)", f"{type(report).__name__.lower()}.csv", to)


def copy_command(session: Session) -> None:
    session.copy(text := sharing.command(session.state))
    session.say(
        ("Copied the command." if session.state.hidden else f"Copied: {text}")
        + "  (s saves the pin too)" * bool(session.state.pinned)
    )
