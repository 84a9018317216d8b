"""Saving, opening, exporting and copying."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from bvtui import sharing
from bvtui.analyses.lab import Lab, Question, Waiting
from bvtui.analyses.report import Report
from bvtui.core.confinement import refuse_if_confined
from bvtui.core.errors import BadInput
from bvtui.core.extras import has_figures_extra
from bvtui.core.text import listed, quoted
from bvtui.experiment import Experiment
from bvtui.files import refuse_unwritable, write_whole
from bvtui.pages import FIRST_PAGE
from bvtui.tui.commands import tables
from bvtui.tui.dialogs import Prompt
from bvtui.tui.panes import pane_class
from bvtui.tui.scene import Scene
from bvtui.tui.session import Session

T = TypeVar("T")
_NUMBERS = (".csv", ".json")


def _ask_for_path(session: Session, question: str, suggestion: str, use: Callable[[Path], None]) -> None:
    refuse_if_confined("open, save or export files")

    def accept(text: str) -> None:
        if not text.strip():
            raise BadInput("Type a file name, or press Esc.")
        use(Path(os.path.expanduser(text.strip())))

    session.open_dialog(Prompt(question, accept, suggestion, is_path=True))


def _ask_to_overwrite(session: Session, path: Path, overwrite: Callable[[], None]) -> None:
    def confirmed(reply: str) -> None:
        if reply.strip().lower() in ("y", "yes"):
            overwrite()
        else:
            session.say(f"Left {quoted(path.name)} as it was.", "dim")

    session.open_dialog(Prompt(f"{quoted(path.name)} exists. Overwrite it? (yes/no)", confirmed, "no"))


def _write(session: Session, path: Path, content: str | bytes, overwrite: bool = False) -> None:
    try:
        write_whole(path, content, overwrite)
        session.say(f"Wrote {path}")
    except FileExistsError:
        _ask_to_overwrite(session, path, partial(_write, session, path, content, overwrite=True))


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
    refuse_if_confined("open, save or export files")
    if session.guide and session.guide.exports_marks:
        from bvtui.lessons.marks import Results

        _ask_where_to_export_marks(session, Results.of(session.progress))
        return
    patient = _patient_scene(session)
    report, ask = pane_class(session.state.page.panes[0]).report, partial(_ask_where_to_export, session, patient)
    try:
        ask(report(session.scene))
    except Waiting:
        session.in_background("Working out the numbers", partial(report, patient), ask)


def _patient_scene(session: Session) -> Scene:
    """For an errand: it takes what the screen already knows, and works out the rest on its own thread."""
    known, own = session.runner.lab, Lab()

    def ask(question: Question[T], experiment: Experiment, preview: bool = False) -> T:
        return known.recall(question, experiment) or own.answer(question, experiment)

    return Scene(session.state, ask)


def _write_numbers(session: Session, path: Path, report: Report) -> None:
    _write(session, path, (report.to_csv() if path.suffix.lower() == ".csv" else report.to_json()) + "\n")


def _ask_where_to_export_marks(session: Session, marks: Report) -> None:
    def to(path: Path) -> None:
        if path.suffix.lower() == ".html":
            _write(session, path, marks.to_html())
        elif path.suffix.lower() in _NUMBERS:
            _write_numbers(session, path, marks)
        else:
            raise BadInput("End the name with .csv, .json or .html.")

    _ask_for_path(session, "Export your marks as (.csv, .json or .html)", f"{marks.file_stem}.csv", to)


def _ask_where_to_export(session: Session, scene: Scene, report: Report) -> None:
    from bvtui.exports.pictures import SUFFIXES, picture_kind
    from bvtui.tui import posters

    pane = posters.pane_alone(scene.state)

    def to(path: Path) -> None:
        if (suffix := path.suffix.lower()) in _NUMBERS:
            _write_numbers(session, path, report)
        elif suffix == ".html":
            _draw_and_write(session, path, partial(posters.web_page, scene, pane, report))
        elif suffix in SUFFIXES:
            _draw_and_write(session, path, partial(posters.picture, scene, pane, picture_kind(path)))
        else:
            raise BadInput(f"End the name with {listed((*SUFFIXES, '.html', *_NUMBERS), 'or')}.")

    what = "this chart" if pane else "the whole page"
    question = f"Export {what} ({' '.join(SUFFIXES)} .html) or the numbers ({' '.join(_NUMBERS)})"
    suggestion = f"{pane or scene.state.page.name}.png" if has_figures_extra() else f"{report.file_stem}.csv"
    _ask_for_path(session, question, suggestion, to)


def _draw_and_write(session: Session, path: Path, draw: Callable[[], str | bytes]) -> None:
    """It asks about overwriting first, so that no question springs up later among other keys."""

    def begin(overwrite: bool) -> None:
        session.in_background(f"Drawing {path.name}", draw, partial(_write, session, path, overwrite=overwrite))

    refuse_unwritable(path)
    if os.path.exists(path):
        _ask_to_overwrite(session, path, partial(begin, overwrite=True))
    else:
        begin(overwrite=False)


def copy_command(session: Session) -> None:
    session.copy(text := sharing.command(session.state))
    said = "Copied the command." if session.state.truth_hidden else f"Copied: {text}"
    session.say(f"{said}  (s saves the pin too)" if session.state.pinned else said)
