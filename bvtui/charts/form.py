"""The side pane: the settings form, or the card of a lesson with its own few rows."""

from typing import NamedTuple

from rich.cells import cell_len

from bvtui.analysis.plan import plan
from bvtui.charts.lines import Line, Panel, Target, fit, window, wrap
from bvtui.core.kinds import Choice, Number, Switch, Words
from bvtui.core.record import spelled
from bvtui.lessons.card import Card, option_row
from bvtui.state import State

_LABEL, _VALUE = 10, 5
_TELLING = ("truth", "domain", "noise", "noise_shape", "hidden", "irrelevant", "floor")


class Entry(NamedTuple):
    """What is going on in the chosen row."""

    active: bool = True
    typing: Line | None = None
    error: str = ""


def label(state: State, name: str) -> str:
    if name == "capacity":
        return plan(state.settings).family.capacity.label
    if name == "points" and state.settings.data is not None:
        return "rows"
    return state.record.declared()[name].label or spelled(name)


def _value(state: State, name: str) -> str:
    if state.hidden and name in _TELLING and state.record is state.settings:
        return "hidden"
    if name == "target" and (table := plan(state.settings).table):
        return table.target
    if name == "floor" and state.record is state.settings and state.settings.floor is None:
        return "estimated" if state.settings.from_one_dataset else "the true σ²"
    value, declared = state.value(name), state.record.declared()[name]
    if value is None:
        return declared.unset
    return declared.kind.show(value).rsplit("/" if name == "data" else "." if name == "estimator" else "\n", 1)[-1]


def _row(state: State, name: str, width: int, entry: Entry, number: int) -> tuple[list[Line], list[Target]]:
    chosen, kind, text = name == state.row, state.kind(name), _value(state, name)
    unused = state.record.why_unused(name)
    ink = "faint" if unused else "strong" if chosen else "text"
    head = fit([(label(state, name), "chosen" if chosen and entry.active else "faint" if unused else "dim")], _LABEL)
    room, targets = width - _LABEL - 1, [Target(number, 0, width, "row", name)]
    body: Line = [(text, ink)]
    if chosen and entry.typing is not None:
        body = entry.typing
    elif unused or text == "hidden":
        pass
    elif isinstance(kind, Number) and len(kind.stops) > 1 and (value := state.value(name)) is not None:
        text = text.replace("unlimited", "max")
        track, last = room - max(cell_len(text), _VALUE) - 1, len(kind.stops) - 1
        place = min(
            range(last + 1), key=lambda i: 0 if kind.stops[i] == value else abs(kind.stops[i] - min(value, 1e18))
        )
        if track >= 3:
            knob, colour = round(place / last * (track - 1)), "accent" if chosen else "dim"
            body = [("━" * knob + "●", colour), ("─" * (track - knob - 1), "faint"), (text.rjust(room - track), ink)]
            stops = (kind.stops[round(i / (track - 1) * last)] for i in range(track))
            targets[:0] = [
                Target(number, _LABEL + 1 + i, _LABEL + 1 + i, "set", (name, s)) for i, s in enumerate(stops)
            ]
    elif isinstance(kind, Choice | Switch) or (isinstance(kind, Words) and kind.suggestions):
        body += [(" ▸", "accent")] * (chosen and cell_len(text) + 2 <= room)
        targets.insert(0, Target(number, _LABEL + 1, width, "cycle", name))
    # A long value takes a space from its label's padding before it is cut.
    if (over := sum(cell_len(part) for part, _ in body) - room) > 0:
        head = fit(head[:1], max(_LABEL - over, cell_len(head[0][0])))
    return [
        [*head, (" ", "text"), *body],
        *(wrap(entry.error, width, "warn") if chosen and entry.error else []),
    ], targets


def _help(state: State) -> str:
    name, record = state.row, state.record
    if name not in record.declared():
        return ""
    if reason := record.why_unused(name):
        return f"Not in use: {reason}."
    if name == "family":
        return plan(state.settings).family.about
    if name == "capacity":
        return "Capacity: how freely the model can bend. Right is more flexible; + and - work from any view."
    return record.declared()[name].help


def _scrolled(
    title: str, lines: list[Line], targets: list[Target], keep: int, height: int, tail: list[Line], footer: str
) -> Panel:
    shown, first = window(lines, height - len(tail), keep)
    moved = tuple(t.moved(-first) for t in targets if t.row is not None and 0 <= t.row - first < len(shown))
    more = "↑" * (first > 0) + "↓" * (first + len(shown) < len(lines))
    return Panel(title, [*shown, *[[]] * (height - len(shown) - len(tail)), *tail], f"{more} {footer}".strip(), moved)


def form(state: State, entry: Entry, width: int, height: int) -> Panel:
    names, declared = state.rows(), state.record.declared()
    lines: list[Line] = []
    targets: list[Target] = []
    group, keep = declared[names[0]].group, 0
    airy = height >= len(names) + 14
    for name in names:
        if declared[name].group != group:
            group = declared[name].group
            lines += [*[[]] * airy, [(f"{group} ", "accent"), ("─" * (width - len(group) - 1), "faint")]]
        own, clicks = _row(state, name, width, entry, len(lines))
        keep = len(lines) + len(own) // 2 if name == state.row else keep
        lines += own
        targets += clicks
    about = wrap(_help(state), width, "dim")
    tail = [[("─" * width, "faint")], *about] if height - len(about) >= 7 and not entry.error else []
    footer = ("m fewer" if state.unfolded else "m more") * (state.record is state.settings)
    title = declared[names[0]].group if state.settings.data is None or state.record is not state.settings else "Table"
    return _scrolled(title, lines, targets, keep, height, tail, footer)


def card_rows(card: Card) -> list[str]:
    return [*map(option_row, range(len(card.options) + card.wants_number)), *card.controls]


def card_panel(card: Card, state: State, entry: Entry, width: int, height: int) -> Panel:
    rows: list[Line] = []
    targets: list[Target] = []
    keep = 0
    for i, option in enumerate(card.options):
        chosen = state.row == option_row(i)
        keep = len(rows) if chosen else keep
        for j, line in enumerate(wrap(option, width - 2, "chosen" if chosen and entry.active else "strong")):
            targets.append(Target(len(rows), 0, width, "option", i))
            indent = " " * (len(option) - len(option.lstrip())) if j == 0 else ""
            rows.append([("  " if j else "▸ " if chosen else "· ", "accent"), (indent, "text"), *line])
    if card.wants_number:
        targets.append(Target(len(rows), 0, width, "option", 0))
        rows.append([("▸ ", "accent"), *(entry.typing or [("type a number", "chosen")])])
    rows += wrap(entry.error, width, "warn") if entry.error and not card.controls else []
    for name in card.controls:
        own, clicks = _row(state, name, width, entry, len(rows))
        keep = len(rows) if name == state.row else keep
        rows += own
        targets += clicks
    result = [line for text, ink in card.feedback if text for line in wrap(text, width, ink)]
    question = wrap(card.text, width, "dim" if result else "text") if card.text else []
    gap: list[Line] = [[]]
    both = [*question, *gap * bool(question and result), *result]
    text = result if result and len(both) + len(rows) + bool(rows) > height else both
    text += gap * (bool(text and rows) and len(text) + len(rows) < height)
    targets = [each.moved(len(text)) for each in targets]
    caption = [[("─" * width, "faint")], *wrap(card.caption, width, "dim")] if card.caption and height > 12 else []
    lines = text + rows
    if len(lines) > height and len(rows) < height / 2:
        room = height - len(rows)
        lines, targets = [*text[: room - 1], [("… z shows it all", "accent")], *rows], []
    return _scrolled(card.title, lines, targets, len(text) + keep, height, caption, card.footer)
