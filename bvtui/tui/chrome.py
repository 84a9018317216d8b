"""What surrounds the panes: borders, the row of views, the key hints, and pages of text."""

from rich.cells import cell_len

from bvtui.charts.lines import Line, Panel, Target, fit, width_of, wrap
from bvtui.tui.keys import hints
from bvtui.tui.session import Reader, Session
from bvtui.views import VIEWS

_MESSAGE_ROWS = 5


def bordered(panel: Panel, width: int, height: int, focused: bool) -> list[Line]:
    ink = "accent" if focused else "faint"

    def caption(text: str, colour: str) -> Line:
        return [(" ", ink), *fit([(text, colour)], min(cell_len(text), width - 4)), (" ", ink)] if text else []

    title, footer = caption(panel.title, "strong" if focused else "text"), caption(panel.footer, "dim")
    body = [*panel.lines, *[[]] * height][: height - 2]
    return [
        [("╭", ink), *title, ("─" * (width - 2 - width_of(title)) + "╮", ink)],
        *([("│ ", ink), *fit(line, width - 4), (" │", ink)] for line in body),
        [("╰" + "─" * (width - 2 - width_of(footer)), ink), *footer, ("╯", ink)],
    ]


def tabs(session: Session, width: int) -> tuple[Line, tuple[Target, ...]]:
    line: Line = [(" bvtui ", "accent")] * (width >= 78)
    targets = []
    current = session.state.page.view
    entries = [
        *((str(i), title, view == current) for i, (view, title) in enumerate(VIEWS.items(), 1)),
        ("L", "Learn", False),
    ]
    for key, title, chosen in entries:
        words = f" {title} " if chosen or width >= 71 else " "
        if key == "L":
            line.append((" " * max(width - width_of(line) - len(words) - 2, 0), "text"))
        targets.append(Target(0, width_of(line), width_of(line) + len(words) + 1, "key", key))
        line += [(f" {key}{words}", "chosen")] if chosen else [(f" {key}", "accent"), (words, "dim")]
    return line, tuple(targets)


def bottom_lines(session: Session, width: int) -> tuple[list[Line], list[Target]]:
    """A prompt or a message if there is one, and otherwise the keys that matter here."""
    said = wrap(session.message[0], width, session.message[1])[:_MESSAGE_ROWS] if session.message else []
    if session.prompt and session.prompt.question:
        question = f"{session.prompt.question}: "
        return [*said, [(question, "accent"), *session.prompt.line(max(width - cell_len(question), 8))]], []
    if said:
        return said, []
    last = [("?", "?", "help"), ("q", "q", "quit")]
    if session.prompt:
        offered, last = [("enter", "Enter", "accept")], [("escape", "Esc", "cancel")]
    elif session.reader:
        offered, last = [("down", "↑↓", "scroll")], [("escape", "Esc", "close"), last[1]]
    else:
        offered = hints(session)
    while offered and sum(cell_len(f"{label} {words}  ") for _, label, words in offered + last) > width + 2:
        offered.pop()
    line: Line = []
    targets = []
    for key, label, words in offered + last:
        line += [("  ", "dim")] * bool(line)
        targets.append(Target(0, width_of(line), width_of(line) + cell_len(label + words), "key", key))
        line += [(label, "accent"), (f" {words}", "dim")]
    return [line], targets


def reader_panel(reader: Reader, width: int, height: int) -> Panel:
    lines: list[Line] = []
    for heading, entries in reader.sections:
        lines += [*[[]] * bool(lines), *[[(heading, "strong")]] * bool(heading)]
        for key, text in entries:
            indent = 12 * bool(key)
            for i, line in enumerate(wrap(text, min(width, 100) - indent)):
                lines.append([((key if i == 0 else "").ljust(indent), "accent"), *line])
    reader.top = min(reader.top, max(len(lines) - height, 0))
    return Panel(reader.title, lines[reader.top :], "↓ more" * (reader.top + height < len(lines)))
