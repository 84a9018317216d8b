"""The one table of keys that work everywhere. The bindings, the help, the palette and the manual all come from it.

The arrows and Enter belong to whichever widget has the focus, and are bound there.
"""

from functools import partial
from typing import NamedTuple

from bvtui.pages import VIEWS, pages_of
from bvtui.tui.commands import documents, editing, explaining, guided, viewing
from bvtui.tui.session import Command, Session


class Key(NamedTuple):
    names: str  # Textual's, with commas between
    run: Command
    label: str = ""  # without one, it has no line of its own in the help
    does: str = ""
    always: bool = False  # it works even in a mystery case
    in_palette: bool = True
    repeats: bool = False  # it is often held down, and may then skip frames


def _help(session: Session) -> None:
    explaining.show_help(session, HELP)


def _view(digit: int) -> Key:
    show = partial(viewing.show_page, page=pages_of(VIEWS[digit - 1])[0])
    return (
        Key(str(digit), show, f"1 to {len(VIEWS)}", "switch view", in_palette=False)
        if digit == 1
        else Key(str(digit), show)
    )


# fmt: off
KEYS = (
    Key("plus,equals_sign", partial(viewing.move_capacity, by=1), "+ -", "more or less capacity",
        in_palette=False, repeats=True),
    Key("minus,underscore", partial(viewing.move_capacity, by=-1), repeats=True),
    *map(_view, range(1, len(VIEWS) + 1)),
    Key("p", viewing.next_page, "p", "the view's next page"),
    Key("tab", partial(viewing.next_pane, by=1), "Tab", "next pane", always=True, in_palette=False),
    Key("shift+tab", partial(viewing.next_pane, by=-1), always=True),
    Key("z", viewing.zoom, "z", "zoom the pane", always=True),
    Key("space", partial(viewing.step_through, by=1), "Space Bksp",
        "one more or one fewer training set, question or line", in_palette=False, repeats=True),
    Key("backspace", partial(viewing.step_through, by=-1), repeats=True),
    Key("r", editing.reseed, "r", "new random draws", repeats=True),
    Key("u", lambda session: session.undo(), "u", "undo"),
    Key("m", viewing.toggle_rare_settings, "m", "show or fold the rarer settings"),
    Key("g", viewing.next_chart_style, "g", "the error chart: stacked, log lines or linear lines", always=True),
    Key("full_stop", partial(viewing.move_probe, which=0, by=1), ", .", "move probe A", in_palette=False, repeats=True),
    Key("comma", partial(viewing.move_probe, which=0, by=-1), repeats=True),
    Key("greater_than_sign", partial(viewing.move_probe, which=1, by=1), "< >", "move probe B",
        in_palette=False, repeats=True),
    Key("less_than_sign", partial(viewing.move_probe, which=1, by=-1), repeats=True),
    Key("right_square_bracket", partial(viewing.move_probe, which=0, by=0, up=1), "[ ] { }",
        "on a map, move probe A, or B, down and up", in_palette=False, repeats=True),
    Key("left_square_bracket", partial(viewing.move_probe, which=0, by=0, up=-1), repeats=True),
    Key("right_curly_bracket", partial(viewing.move_probe, which=1, by=0, up=1), repeats=True),
    Key("left_curly_bracket", partial(viewing.move_probe, which=1, by=0, up=-1), repeats=True),
    Key("b", viewing.pin, "b", "pin this result as the baseline, or let it go"),
    Key("v", viewing.toggle_beside, "v", "lay the pinned experiment beside this one"),
    Key("d", explaining.define_words, "d", "define the words on the screen", always=True),
    Key("w", explaining.explain_unsettled, "w", "why a figure is striped, or marked ?, as unsettled"),
    Key("x", viewing.toggle_truth, "x", "hide or show the truth"),
    Key("a", viewing.play, "a", "animate capacity from rigid to flexible"),
    Key("t", viewing.next_theme, "t", "theme: dark, light or high contrast", always=True),
    Key("L", guided.open_course, "L", "the course and mystery cases", always=True),
    Key("pagedown", partial(guided.turn, by=1), "PgDn PgUp", "a lesson's next or previous step", always=True,
        in_palette=False),
    Key("pageup", partial(guided.turn, by=-1), always=True),
    Key("i", explaining.hint, "i", "a lesson's hint, or what was read from a table", always=True),
    Key("s", documents.save, "s", "save the experiment"),
    Key("o", documents.open_file, "o", "open an experiment or a table"),
    Key("e", documents.export, "e", "export the page as a figure, a web page or numbers", always=True),
    Key("c", documents.copy_command, "c", "copy the command that reproduces this"),
    Key("question_mark,f1", _help, "? F1", "help", always=True),
    Key("escape", viewing.back_out, "Esc", "back out, or cancel a slow computation", always=True, in_palette=False),
)
# fmt: on
HELP = (
    ("↑ ↓  k j", "open the settings and pick one; or pick an answer or a remedy"),
    ("← →  h l", "step the setting, or the chart's cursor"),
    ("Enter", "type a value (none resets it), answer, or apply a remedy"),
    *((key.label, key.does) for key in KEYS if key.label),
    ("Ctrl+P", "command palette, with the presets"),
    ("q Ctrl+C", "quit (Ctrl+Q too)"),
)
