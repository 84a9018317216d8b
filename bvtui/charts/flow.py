"""The flowchart with the route taken lit up, in full and in brief."""

from dataclasses import replace

from bvtui.analysis.diagnosis import BEST_OF_FAMILY, floor_text, true_terms
from bvtui.analysis.reading import Reading
from bvtui.charts.grid import Grid
from bvtui.charts.lines import VERDICT_INKS, Line, Panel, as_many_as_fit, wrap
from bvtui.charts.remedies import offer
from bvtui.charts.scene import Scene, veiled
from bvtui.core.flowchart import QUESTIONS
from bvtui.core.text import figure, sentence

_OUTCOMES = (
    ("bias", "BIAS", ("add capacity", "bend more")),
    ("variance", "VARIANCE", ("data or simplify", "data/simplify", "steady it")),
    ("floor", "AT FLOOR", ("stop tuning", "stop")),
)
_MEANINGS = (
    "Fit once. T is the error on the training rows, V on held-out rows, and F is the floor.",
    "Yes if T is over a third of the way from F up to V: the model cannot fit even what it has seen.",
    "Yes if V is over 1.25 F while T is low: the model has learnt its own noise.",
    "Yes unless V is clearly under T or F, which no honest run can be.",
)
_SMALLEST = (42, 15)


def _box(grid: Grid, top: int, left: int, width: int, text: str, ink: str, lit: bool, title: str = "") -> None:
    corners, across, down = ("┏┓┗┛", "━", "┃") if lit else ("╭╮╰╯", "─", "│")
    ink = ink if lit else "faint"
    grid.write(top, left, corners[0] + across * (width - 2) + corners[1], ink)
    grid.write(top + 1, left, down + " " * (width - 2) + down, ink)
    grid.write(top + 2, left, corners[2] + across * (width - 2) + corners[3], ink)
    grid.write(top + 1, left + 1, text[: width - 2].center(width - 2), "strong" if lit else "dim")
    if title:
        grid.write(top, left + (width - len(title)) // 2 - 1, f" {title} ", ink if lit else "dim")


def _drawn(found: Reading, reached: int, width: int, gap: int) -> Grid:
    """`reached` questions have been asked so far."""
    walk, pitch = found.walk, 3 + gap
    ask_width = min(max(width - 21, 24), 30)
    link = min(max(width - ask_width - 18, 4), 7)
    end_left, end_width = ask_width + link, min(width - ask_width - link - 2, 18)
    stem, loop = ask_width // 2, end_left + end_width + 1
    grid = Grid(loop + 1, 5 * pitch - gap)
    route = walk.route[:reached]
    ending = walk.verdict if reached >= len(walk.route) else None

    errors = f"T {figure(walk.train)}  V {figure(walk.validation, found.unsettled)}"
    _box(grid, 0, 0, ask_width, errors, "accent", True, "Fit the model")
    for i, (question, (verdict, name, actions)) in enumerate(zip(QUESTIONS, _OUTCOMES, strict=True)):
        top, answer, lit = (i + 1) * pitch, route[i] if i < len(route) else None, ending == verdict
        _box(grid, top, 0, ask_width, answer.numbers if answer else "", "accent", bool(answer), question)
        action = next(each for each in actions if len(each) <= end_width - 2)
        _box(grid, top, end_left, end_width, action, VERDICT_INKS[verdict], lit, name)
        grid.write(top + 1, ask_width, "yes".center(link - 1, "━" if lit else "─") + "▶", "accent" if lit else "faint")
    _box(grid, 4 * pitch, 0, ask_width, "target, split, metric", "warn", ending == "recheck", "RE-CHECK")

    for i in range(4):
        lit = i < len(route) or (i == 3 and ending == "recheck")
        ink, bottom = "accent" if lit else "faint", i * pitch + 2
        for row in range(bottom, bottom + gap):
            grid.write(row, stem, ("┳┃" if lit else "┬│")[row > bottom], ink)
        grid.write(bottom + gap, stem, "▼", ink)
        grid.write(bottom + bool(gap), stem + 1, " no " * bool(i), ink)

    # The loop back to the top, lit from whichever remedy was reached.
    lit_from = {"bias": pitch + 1, "variance": 2 * pitch + 1}.get(ending or "", 0)
    ink = VERDICT_INKS[ending] if ending and lit_from else "faint"
    grid.write(1, ask_width, "◀" + " fit again ".center(loop - ask_width - 1, "─") + "╮", ink)
    for row in range(2, 2 * pitch + 2):
        grid.write(row, loop, "│", ink if row <= lit_from else "faint")
    grid.write(pitch + 1, loop - 1, "─┤", ink if lit_from == pitch + 1 else "faint")
    grid.write(pitch + 1, loop, "┤", ink)
    grid.write(2 * pitch + 1, loop - 1, "─╯", ink if lit_from > pitch + 1 else "faint")
    return grid


def verdict_line(found: Reading, width: int) -> list[Line]:
    return wrap(found.headline, width, VERDICT_INKS[found.verdict])


def _advice(found: Reading) -> str:
    if found.best_of_family and found.verdict in ("bias", "variance"):
        return f"{BEST_OF_FAMILY} Diagnose (4) tries remedies."
    return sentence(found.advice)


def flowchart(scene: Scene, width: int, height: int) -> Panel:
    state, found = scene.state, scene.reading()
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return _brief(scene, width, height)
    stepping = state.shown is not None and state.shown <= len(found.walk.route)
    blank = state.hidden and not state.shown
    reached = 0 if blank else state.shown - 1 if state.shown and stepping else len(QUESTIONS)
    grid = _drawn(found, reached, width, gap=min((height - 19) // 4 + (height >= 22), 2) if height >= 22 else 0)
    if blank:
        below = [wrap("Which way does it go?", width, "dim")]
    elif stepping:
        below = [wrap(_MEANINGS[reached], width)]
    elif found.verdict == "depends":
        below = [wrap(note, width) for note in found.notes]
    else:
        overruled = (
            []
            if found.verdict == found.walk.verdict
            else wrap(f"{found.overruled_by} overrules the route.", width, "dim")
        )
        advice = (
            offer(scene, width)
            if state.page_name == "diagnose" and not state.hidden
            else wrap(_advice(found), width, "dim")
        )
        below = [verdict_line(found, width) + overruled, advice]
    margin: Line = [(" " * ((width - grid.width) // 2), "text")]
    lines = as_many_as_fit([[margin + line for line in grid.lines()], *below], height)
    floor = "" if state.hidden or not found.floor else f"floor F {figure(found.floor.value)}"
    return Panel("Flowchart", lines, floor)


def route(scene: Scene, width: int, height: int) -> Panel:
    """The overview's diagnosis: the whole chart where there is room to spare, else just the route taken."""
    roomy = width >= _SMALLEST[0] and height >= _SMALLEST[1] + 4
    return replace(flowchart(scene, width, height), title="Diagnosis") if roomy else _brief(scene, width, height)


def _brief(scene: Scene, width: int, height: int) -> Panel:
    state, found = scene.state, scene.reading()
    walk = found.walk
    numbers: Line = [(f"T {figure(walk.train)}", "train"), (f"  V {figure(walk.validation, found.unsettled)}", "total")]
    if state.hidden:
        return Panel("Diagnosis", [numbers, [], *wrap("Bias or variance?", width)], "T training, V validation")
    steps: list[Line] = [[*numbers, *([(f"  F {figure(walk.floor)}", "noise")] if found.floor else [])]]
    for i, question in enumerate(QUESTIONS):
        if i < len(walk.route):
            answer = walk.route[i]
            steps.append([("▼ ", "accent"), (question, "text"), (" yes" if answer.yes else " no", "accent")])
            steps.append([(f"{' ' if answer.yes else '│'} ", "accent"), (answer.numbers, "dim")])
        else:
            steps.append([(f"· {question}", "faint")])
    ending = [[("▶ " if i == 0 else "  ", "accent"), *line] for i, line in enumerate(verdict_line(found, width - 2))]
    advice = wrap(_advice(found), width, "dim")
    return Panel("Diagnosis", as_many_as_fit([steps + ending, advice], height), "T train  V validation  F floor")


def findings(scene: Scene, width: int, height: int) -> Panel:
    if scene.state.hidden:
        return veiled("Findings", width, height)
    found = scene.reading()
    texts = [*true_terms(found), *found.notes, *[BEST_OF_FAMILY] * found.best_of_family]
    source = wrap(f"From {found.evidence}; {floor_text(found)}.", width, "dim")
    blocks = [verdict_line(found, width), *(wrap(text, width) for text in texts), source]
    whole = sum(map(len, blocks)) <= height
    return Panel("Findings", as_many_as_fit(blocks, height), "" if whole else "z shows the rest")
