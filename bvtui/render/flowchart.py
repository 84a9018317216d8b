"""The flowchart in cells: in full, or in brief where there is no room for boxes."""

from bvtui.core.measures.flowchart import QUESTIONS, Answer
from bvtui.figures.flowchart import OUTCOMES, RECHECK, Flowchart, Outcome
from bvtui.render.areas import ink_on
from bvtui.render.grid import NUMBER_OF, Grid
from bvtui.render.look import Look
from bvtui.render.text import Row, centred, first_that_fits, width_of

FULL_WIDTH = 41
_BOX = 4  # rows in the box of a question
_BELOW_THE_START = len(QUESTIONS) * _BOX + 1
_WIDEST, _WIDEST_GAP = 90, 6


def draw_flowchart(chart: Flowchart, width: int, height: int, look: Look) -> list[Row]:
    start = _start(chart, min(width, _WIDEST))
    spare = height - len(start) - _BELOW_THE_START
    if width < FULL_WIDTH or spare < 0:
        return _brief(chart, width, height)
    diagram = _Diagram(chart, start, min(width, _WIDEST), min(spare // 4, _WIDEST_GAP), look)
    rows = diagram.drawn().rows()
    above: list[Row] = [[] for _ in range((height - len(rows)) // 2)]
    return above + [centred(row, width) for row in rows]


def _start(chart: Flowchart, width: int) -> list[Row]:
    """What fitting the model gave, on one row if it can be."""

    def errors(gap: str) -> Row:
        return [(f"{gap if i else ''}{text}", ink) for i, (text, ink) in enumerate(chart.errors)]

    row = first_that_fits(width, errors("  "), errors(" "))
    return [row] if width_of(row) <= width else [row[:2], [chart.errors[-1]]]


def _limit(answer: Answer, width: int) -> str:
    return f"limit: {answer.limit}" if answer.limit and len(answer.limit) + 7 <= width else answer.limit


def _brief(chart: Flowchart, width: int, height: int) -> list[Row]:
    rows: list[Row] = []
    has_room = height >= 3 * len(chart.route)
    for answer in chart.route:
        rows.append([(answer.question, "text"), (" yes" if answer.yes else " no", "accent")])
        numbers: Row = [(f"  {answer.numbers}", "dim")]
        both: Row = [(f"  {answer.numbers} ({answer.limit})", "dim")]
        rows.append(first_that_fits(width, both, numbers) if answer.limit else numbers)
        if has_room and answer.limit and rows[-1] != both:
            rows.append([(f"  {_limit(answer, width - 2)}", "dim")])
    if chart.ending == "depends":
        for question, condition in zip(QUESTIONS, chart.unasked, strict=True):
            rows += [[(question, "text")], [(f"  {condition}", "dim")]]
    return rows


class _Diagram:
    """Questions run down the left, and their outcomes down the right."""

    def __init__(self, chart: Flowchart, start: list[Row], width: int, gap: int, look: Look) -> None:
        self.chart, self.start, self.gap, self.look = chart, start, gap, look
        self.outcome_width = min(max((width - 22) // 2, 10), 27)
        self.outcome_left = width - 1 - self.outcome_width
        self.question_width = min(self.outcome_left - 4 - (width - FULL_WIDTH) // 8, 50)
        self.grid = Grid(width, len(start) + _BELOW_THE_START + 4 * gap)

    def _top(self, question: int) -> int:
        return len(self.start) + self.gap + question * (_BOX + self.gap)

    def drawn(self) -> Grid:
        chart, write = self.chart, self.grid.write
        for row, spans in enumerate(self.start):
            for i, (text, ink) in enumerate(spans):
                write(row, width_of(spans[:i]), text, ink)
        for i in range(len(QUESTIONS)):
            self._question(i)
            self._outcome(i, OUTCOMES[i])
        for i in range(len(QUESTIONS) + 1):
            self._arrow_down(i, lit=i < len(chart.route) or (i == len(QUESTIONS) and chart.ending == "recheck"))
        is_lit = chart.ending == "recheck"
        write(self._top(3), 1, RECHECK.title, RECHECK.ink if is_lit else "dim")
        write(self._top(3), 2 + len(RECHECK.title), RECHECK.advice[0], "strong" if is_lit else "dim")
        self._loop_back()
        return self.grid

    def _box(self, top: int, left: int, width: int, height: int, ink: str | None) -> None:
        corners, across, down = ("┏┓┗┛", "━", "┃") if ink else ("╭╮╰╯", "─", "│")
        sides = [down + " " * (width - 2) + down] * (height - 2)
        rows = [corners[0] + across * (width - 2) + corners[1], *sides, corners[2] + across * (width - 2) + corners[3]]
        for row, text in enumerate(rows, top):
            self.grid.write(row, left, text, ink or "faint")

    def _centre(self, row: int, left: int, width: int, text: str, ink: str) -> None:
        self.grid.write(row, left + max((width - len(text)) // 2, 1), text[: width - 2], ink)

    def _question(self, i: int) -> None:
        top, width = self._top(i), self.question_width
        answer = self.chart.route[i] if i < len(self.chart.route) else None
        self._box(top, 0, width, _BOX, "accent" if answer else None)
        self._centre(top, 0, width, f" {QUESTIONS[i]} ", "strong" if answer else "dim")
        if answer:
            self._centre(top + 1, 0, width, answer.numbers, "strong")
            self._centre(top + 2, 0, width, _limit(answer, width - 2), "dim")
        else:
            self._centre(
                top + 1, 0, width, self.chart.unasked[i], "text" if self.chart.ending == "depends" else "faint"
            )

    def _outcome(self, i: int, outcome: Outcome) -> None:
        top, left, width = self._top(i), self.outcome_left, self.outcome_width
        is_lit = self.chart.ending == outcome.verdict
        advice = next((each for each in outcome.advice if len(each) <= width - 2), "")
        ink = "dim" if not is_lit else ink_on(outcome.ink, self.look.is_patterned)
        if is_lit and not self.look.is_patterned:
            self.grid.write(top, left, "▄" * width, outcome.ink)
            self.grid.write(top + _BOX - 1, left, "▀" * width, outcome.ink)
            inside = slice(top + 1, top + _BOX - 1), slice(left, left + width)
            self.grid.fills[inside] = self.grid.backs[inside] = NUMBER_OF[outcome.ink]
        else:
            self._box(top, left, width, _BOX, outcome.ink if is_lit else None)
        self._centre(top + 1, left, width, outcome.title, ink)
        self._centre(top + 2, left, width, advice, ink)
        arrow = "yes".center(left - self.question_width - 1, "━" if is_lit else "─") + "▶"
        self.grid.write(top + 1, self.question_width, arrow, "accent" if is_lit else "faint")

    def _arrow_down(self, to: int, lit: bool) -> None:
        """Into a question, or for the last, into the re-check."""
        ink, column, tip = "accent" if lit else "faint", 5, self._top(to) - 1
        if to or self.gap:
            for row in range(tip - self.gap + (0 if to else 1), tip):
                joins_a_box = to and row == tip - self.gap
                self.grid.write(row, column, ("┳" if lit else "┬") if joins_a_box else ("┃" if lit else "│"), ink)
            self.grid.write(tip, column, "▼ no " if to else "▼", ink)

    def _loop_back(self) -> None:
        """To the top, lit from whichever remedy was reached."""
        write, edge, ending = self.grid.write, self.grid.width - 1, self.chart.ending
        upper, lower = self._top(0) + 1, self._top(1) + 1
        lit_from, lit_ink = next(
            ((row, each.ink) for row, each in zip((upper, lower), OUTCOMES, strict=False) if each.verdict == ending),
            (-1, "faint"),
        )
        top, start_ends = len(self.start) - 1, width_of(self.start[-1]) + 1
        if (room := edge - start_ends - 1) >= 0:
            write(top, start_ends, "◀" + (" fit again " if room >= 11 else "").center(room, "─") + "╮", lit_ink)
        else:
            write(top + 1, edge, "▲", lit_ink)
        for row in range(top + 1 + (room < 0), lower + 1):
            write(row, edge, {upper: "┤", lower: "╯"}.get(row, "│"), lit_ink if row <= lit_from else "faint")
