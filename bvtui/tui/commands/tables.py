"""Opening a table: reading it in the background, and asking for whatever it turns out to need."""

import os
from functools import partial
from typing import TYPE_CHECKING

from bvtui.core.errors import NeedsSetting
from bvtui.core.settings.catalogue import Settings
from bvtui.core.text import sentence
from bvtui.experiment import Experiment, read_contents
from bvtui.tui.dialogs import Picker, Prompt
from bvtui.tui.session import Session

if TYPE_CHECKING:
    from bvtui.data.contents import Contents


def open_table(session: Session, name: str) -> None:
    """It is read again even if it is the one that is open, since the file may have changed."""
    load_then_apply(session, session.state.settings.change(data=name), contents=None)


def load_then_apply(session: Session, settings: Settings, contents: "Contents | None") -> None:
    """Move to these settings. The table is read, unless its contents are handed in."""
    estimator = session.state.experiment.estimator_for(settings)

    def work() -> "Experiment | Contents":
        nonlocal contents
        if settings.data is not None:
            contents = contents or read_contents(settings)
        return (
            contents if contents and contents.lacks_target(settings) else Experiment.of(settings, contents, estimator)
        )

    def then(found: "Experiment | Contents") -> None:
        if not isinstance(found, Experiment):
            pick_target(session, settings, found)
            return
        was = session.state.experiment
        session.go(session.state.with_experiment(found))
        if not session.guide:
            session.say(" ".join(found.notes), "dim")
            if (found.contents, found.source.target) != (was.contents, was.source.target):
                open_on_the_best_model(session)

    def ask_for(need: NeedsSetting) -> None:
        """The form has no row for it until the table is open, so it is asked for there and then."""

        def accept(text: str) -> None:
            changed = settings.change(**{need.setting: text.strip() or None})
            load_then_apply(session, changed, contents if contents and contents.serves(changed) else None)

        session.open_dialog(Prompt(need.setting, accept, help=sentence(str(need))))

    doing = f"Reading {os.path.basename(str(settings.data))}" if settings.data else "Loading the estimator"
    session.in_background(doing, work, then, ask_for)


def leaves_the_model_open(experiment: Experiment) -> bool:
    settings = experiment.settings
    is_named = any(
        each is not None for each in (settings.family, settings.estimator, settings.capacity, settings.values)
    )
    return experiment.situation.is_table and not is_named and settings.swept == "capacity"


def open_on_the_best_model(session: Session) -> None:
    """Unless one was named. Meanwhile a straight line is on show, and changing anything keeps it."""
    if leaves_the_model_open(opened := session.state.experiment):
        session.unchosen = opened
        session.say(" ".join(["Finding the best model…", *opened.notes]), "dim")


def pick_target(session: Session, settings: Settings, contents: "Contents") -> None:
    cells = contents.sheet.cells
    starts = {name: ", ".join(str(cell)[:16] for cell in cells[name].head(4)) for name in contents.sheet.names}
    options = {name: f"{len(cells):,} rows, starting {start}" for name, start in starts.items()}
    accept = partial(_predict, session, settings, contents)
    # A table's target is most often its last column.
    session.open_dialog(Picker("Which column do you want to predict?", accept, options, chosen=len(options) - 1))


def _predict(session: Session, settings: Settings, contents: "Contents", target: str) -> None:
    def others(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return tuple(name for name in names or () if name.casefold() != target.casefold()) or None

    changed = settings.change(target=target, features=others(settings.features), exclude=others(settings.exclude))
    load_then_apply(session, changed, contents)
