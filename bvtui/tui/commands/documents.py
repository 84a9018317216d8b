"""Saving, opening, exporting and copying."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bvtui import sharing
from bvtui.analyses.lab import Lab, Waiting
from bvtui.analyses.report import Report
from bvtui.core.errors import BadInput
from bvtui.core.text import quoted
from bvtui.files import write_whole
from bvtui.pages import FIRST_PAGE
from bvtui.tui.commands import tables
from bvtui.tui.dialogs import Prompt
from bvtui.tui.panes import pane_class
from bvtui.tui.scene import Scene
from bvtui.tui.session import Session


def _ask_for_path(session: Session, question: str, suggestion: str, use: Callable[[Path], None]) -> None:
    def accept(text: str) -> None:
        if not text.strip():
            raise BadInput("Type a file name, or press Esc.")
        use(Path(os.path.expanduser(text.strip())))

    session.open_dialog(Prompt(question, accept, suggestion, is_path=True))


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
        session.open_dialog(Prompt(f"{quoted(path.name)} exists. Overwrite it? (yes/no)", confirmed, "no"))


def save(session: Session) -> None:
    def to(path: Path) -> None:
        path = path if path.suffix.lower() == ".toml" else Path(f"{path}.toml")
        _write(session, path, sharing.experiment_text(session.state, path))

    sharing.experiment_text(session.state, Path())  # refuses before asking for a name
    _ask_for_path(session, "Save the experiment as", "experiment.toml", to)


def open_file(session: Session) -> None:
    def read(path: Path) -> None:
        if path.suffix.lower() == ".toml":
            session.in_background(f"Opening {path.name}", sharing.load_experiment(path).opened, session.start_over)
        else:
            explore_table(session, str(path))

    _ask_for_path(session, "Open an experiment or a table", "", read)


def explore_table(session: Session, name: str) -> None:
    session.start_over(session.state.on_page(FIRST_PAGE))
    tables.open_table(session, name)


def export(session: Session) -> None:
    if session.guide and session.guide.exports_marks:
        _ask_where_to_export(session, session.progress.results())
        return
    report = pane_class(session.state.page.panes[0]).report
    try:
        _ask_where_to_export(session, report(session.scene))
    except Waiting:
        patient = Scene(session.state, Lab().answer)
        session.in_background(
            "Working out the numbers", partial(report, patient), partial(_ask_where_to_export, session)
        )


def _ask_where_to_export(session: Session, report: Report) -> None:
    def to(path: Path) -> None:
        if (suffix := path.suffix.lower()) not in (".csv", ".json"):
            raise BadInput("End the name with .csv or .json.")
        _write(session, path, (report.to_csv() if suffix == ".csv" else report.to_json()) + "\n")

    _ask_for_path(session, "Export the numbers as (.csv or .json)", f"{report.file_stem}.csv", to)


def copy_command(session: Session) -> None:
    session.copy(text := sharing.command(session.state))
    said = "Copied the command." if session.state.truth_hidden else f"Copied: {text}"
    session.say(f"{said}  (s saves the pin too)" if session.state.pinned else said)
