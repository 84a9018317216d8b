"""The flowchart with the route taken lit up, in full and in brief."""

from dataclasses import dataclass

from bvtui.core.measures.flowchart import QUESTIONS, Answer, Walk
from bvtui.core.text import rounded
from bvtui.render.cells import Picture
from bvtui.render.grid import Grid
from bvtui.render.text import VERDICT_INKS, Row, centred

FULL_WIDTH, FULL_HEIGHT = 42, 15

# What a yes to each question leads to, with advice at several lengths.
_OUTCOMES = (
    ("bias", "BIAS", ("add capacity", "bend more")),
    ("variance", "VARIANCE", ("data or simplify", "data/simplify", "steady it")),
    ("floor", "AT FLOOR", ("stop tuning", "stop")),
)


@dataclass(frozen=True)
class Flowchart:
    walk: Walk
    unsettled: bool
    asked: int = len(QUESTIONS)  # how many of the questions have been reached
    with_floor: bool = True

    def __call__(self, width: int, height: int) -> Picture:
        if width < FULL_WIDTH or height < FULL_HEIGHT:
            return Picture(self._brief())
        diagram = _Diagram(self, min(width, 58), gap=min((height - FULL_HEIGHT) // 4, 2))
        return Picture([centred(row, width) for row in diagram.drawn().rows()])

    @property
    def route(self) -> tuple[Answer, ...]:
        return self.walk.route[: self.asked]

    @property
    def ending(self) -> str | None:
        return self.walk.verdict if self.asked >= len(self.walk.route) else None

    @property
    def errors(self) -> Row:
        return [
            (f"T {rounded(self.walk.train)}", "train"),
            (f"  V {rounded(self.walk.validation, self.unsettled)}", "total"),
        ]

    def _brief(self) -> list[Row]:
        floor = (
            [(f"  F {rounded(self.walk.floor)}", "noise")] if self.with_floor and self.walk.floor is not None else []
        )
        rows = [self.errors + floor]
        for answer in self.route:
            rows.append([("▼ ", "accent"), (answer.question, "text"), (" yes" if answer.yes else " no", "accent")])
            rows.append([("  " if answer.yes else "│ ", "accent"), (answer.numbers, "dim")])
        return rows + [[(f"· {question}", "faint")] for question in QUESTIONS[len(self.route) :]]


class _Diagram:
    """Questions run down the left, and their outcomes down the right."""

    def __init__(self, chart: Flowchart, width: int, gap: int) -> None:
        self.chart, self.gap, self.pitch = chart, gap, 3 + gap
        self.question_width = min(max(width - 21, 24), 30)
        self.outcome_left = self.question_width + min(max(width - self.question_width - 18, 4), 7)
        self.outcome_width = min(width - self.outcome_left - 2, 18)
        self.grid = Grid(self.outcome_left + self.outcome_width + 2, 5 * self.pitch - gap)

    def drawn(self) -> Grid:
        ending = self.chart.ending
        self._box(0, "Fit the model", "".join(text for text, _ in self.chart.errors), "accent")
        for i in range(len(QUESTIONS)):
            self._question(i)
        self._box(4, "RE-CHECK", "target, split, metric", "warn" if ending == "recheck" else None)
        for i in range(4):
            self._arrow_down(i, lit=i < len(self.chart.route) or (i == 3 and ending == "recheck"))
        self._loop_back()
        return self.grid

    def _box(self, step: int, title: str, text: str, lit_in: str | None, outcome: bool = False) -> None:
        top = step * self.pitch
        left, width = (self.outcome_left, self.outcome_width) if outcome else (0, self.question_width)
        corners, across, down = ("┏┓┗┛", "━", "┃") if lit_in else ("╭╮╰╯", "─", "│")
        write, ink = self.grid.write, lit_in or "faint"
        write(top, left, corners[0] + across * (width - 2) + corners[1], ink)
        write(top + 1, left, down + " " * (width - 2) + down, ink)
        write(top + 2, left, corners[2] + across * (width - 2) + corners[3], ink)
        write(top + 1, left + 1, text[: width - 2].center(width - 2), "strong" if lit_in else "dim")
        write(top, left + (width - len(title)) // 2 - 1, f" {title} ", lit_in or "dim")

    def _question(self, i: int) -> None:
        verdict, name, actions = _OUTCOMES[i]
        answer = self.chart.route[i] if i < len(self.chart.route) else None
        lit = self.chart.ending == verdict
        self._box(i + 1, QUESTIONS[i], answer.numbers if answer else "", "accent" if answer else None)
        action = next(each for each in actions if len(each) <= self.outcome_width - 2)
        self._box(i + 1, name, action, VERDICT_INKS[verdict] if lit else None, outcome=True)
        arrow = "yes".center(self.outcome_left - self.question_width - 1, "━" if lit else "─") + "▶"
        self.grid.write((i + 1) * self.pitch + 1, self.question_width, arrow, "accent" if lit else "faint")

    def _arrow_down(self, step: int, lit: bool) -> None:
        ink, bottom, column = "accent" if lit else "faint", step * self.pitch + 2, self.question_width // 2
        join, stem = "┳┃" if lit else "┬│"
        for row in range(bottom, bottom + self.gap):
            self.grid.write(row, column, join if row == bottom else stem, ink)
        self.grid.write(bottom + self.gap, column, "▼", ink)
        if step:
            self.grid.write(bottom + min(self.gap, 1), column + 1, " no ", ink)

    def _loop_back(self) -> None:
        """To the top, lit from whichever remedy was reached."""
        write, edge, ending = self.grid.write, self.grid.width - 1, self.chart.ending
        upper, lower = self.pitch + 1, 2 * self.pitch + 1
        lit_from = {"bias": upper, "variance": lower}.get(ending or "", 0)
        ink = VERDICT_INKS[ending] if ending and lit_from else "faint"
        write(1, self.question_width, "◀" + " fit again ".center(edge - self.question_width - 1, "─") + "╮", ink)
        for row in range(2, lower):
            write(row, edge, "│", ink if row <= lit_from else "faint")
        write(upper, edge - 1, "─", ink if lit_from == upper else "faint")
        write(upper, edge, "┤", ink)
        write(lower, edge - 1, "─╯", ink if lit_from == lower else "faint")
