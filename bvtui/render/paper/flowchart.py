"""The flowchart: as boxes with the route lit up, or in brief where there is no room for boxes."""

from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

from bvtui.core.measures.flowchart import QUESTIONS
from bvtui.core.text import only_if
from bvtui.figures.flowchart import OUTCOMES, RECHECK, Flowchart, Outcome
from bvtui.render.paper.inks import WHITE, Style, fill, stroke
from bvtui.render.paper.lettering import BODY, SMALL, Type
from bvtui.render.paper.sheet import Box, Heights, Sheet
from bvtui.render.paper.words import Prose
from bvtui.render.text import Row

_START, _QUESTION, _RECHECK = 42, 54, 38  # the heights of the boxes
_SHORTEST_ARROW, _LONGEST_ARROW, _YES, _LOOP = 17, 48, 40, 18
_BOXES = _START + len(QUESTIONS) * _QUESTION + _RECHECK
_ARROWS, _WIDEST = len(QUESTIONS) + 1, 620


class Diagram:
    least_width = 390.0

    def __init__(self, chart: Flowchart, in_full: bool) -> None:
        """`in_full` insists on room for the boxes."""
        self.chart, self.in_full = chart, in_full
        rows: list[Row] = []
        for answer in chart.route:
            said = [(answer.question, "text"), (" yes" if answer.yes else " no", "accent")]
            rows.append([*said, (f":  {answer.numbers}", "dim")])
        self._brief = Prose(rows)

    def heights(self, width: float) -> Heights:
        if self.in_full:
            return Heights(_BOXES + _ARROWS * _SHORTEST_ARROW, _BOXES + _ARROWS * _LONGEST_ARROW)
        return self._brief.heights(width)

    def draw(self, sheet: Sheet, box: Box) -> None:
        if self.in_full:
            _Boxes(sheet, box.centred(min(box.width, _WIDEST), box.height).inset(1, 0, 1), self.chart).draw()
        else:
            self._brief.draw(sheet, box)


class _Boxes:
    """Questions run down the left, and their outcomes down the right."""

    def __init__(self, sheet: Sheet, box: Box, chart: Flowchart) -> None:
        self.sheet, self.box, self.chart = sheet, box, chart
        self.gap = min((box.height - _BOXES) / _ARROWS, _LONGEST_ARROW)
        self.width = 0.57 * (box.width - _YES - _LOOP)

    def _question_box(self, i: int) -> Box:
        top = self.box.top + _START + self.gap + i * (_QUESTION + self.gap)
        return Box(self.box.left, top, self.width, _QUESTION)

    def _outcome_box(self, i: int) -> Box:
        left = self.box.left + self.width + _YES
        return self._question_box(i)._replace(left=left, width=self.box.right - _LOOP - left)

    def draw(self) -> None:
        chart, start = self.chart, self.box._replace(height=_START).inset(right=_LOOP + 22)
        errors = ",  ".join(text for text, _ in chart.errors)
        self._box(start, "dim", WHITE, ("Fit the model", "text", BODY.bold), (errors, "text", SMALL))
        for i, outcome in enumerate(OUTCOMES):
            self._question(i)
            self._outcome(self._outcome_box(i), outcome)
            (_, y), left = self._question_box(i).middle, self._question_box(i).right
            ink = self._arrow((left, y), (left + _YES, y), chart.ending == outcome.verdict)
            self.sheet.write(left + _YES / 2 - 3, y - 10, "yes", ink, SMALL, "center")
        self._outcome(self._question_box(len(QUESTIONS))._replace(height=_RECHECK), RECHECK)
        for i in range(_ARROWS):
            box = self._question_box(i)
            is_lit = i < len(chart.route) or chart.ending == RECHECK.verdict
            ink = self._arrow((box.middle[0], box.top - self.gap), (box.middle[0], box.top), is_lit)
            self.sheet.write(box.middle[0] + 9, box.top - self.gap / 2, "no" if i else "", ink, SMALL)
        self._loop_back(start)

    def _question(self, i: int) -> None:
        if i >= len(self.chart.route):
            ink, said = "text" if self.chart.ending == "depends" else "dim", self.chart.unasked[i]
            self._box(
                self._question_box(i), "faint", WHITE, (QUESTIONS[i], ink, BODY), *only_if(said, (said, ink, SMALL))
            )
            return
        answer = self.chart.route[i]
        limit = only_if(answer.limit, (f"limit: {answer.limit}", "dim", SMALL))
        lines = (answer.question, "text", BODY.bold), (answer.numbers, "text", SMALL), *limit
        self._box(self._question_box(i), "accent", fill("chosen"), *lines)

    def _outcome(self, box: Box, outcome: Outcome) -> None:
        advice = next((each for each in outcome.advice if SMALL.width(each) <= box.width - 10), outcome.advice[-1])
        if self.chart.ending == outcome.verdict:
            self._box(box, outcome.ink, fill(outcome.ink), (outcome.title, "text", BODY.bold), (advice, "text", SMALL))
        else:
            self._box(box, "faint", WHITE, (outcome.title, "dim", BODY), (advice, "dim", SMALL))

    def _box(self, box: Box, ink: str, face: str, *lines: tuple[str, str, Type]) -> None:
        paint: Style = {"facecolor": face, "edgecolor": stroke(ink), "linewidth": 1 if face == WHITE else 1.8}
        shape = FancyBboxPatch(box[:2], box.width, box.height, "round,pad=0,rounding_size=6", **paint)
        shape.set_transform(self.sheet.in_points)
        self.sheet.add_artist(shape)
        x, y = box.middle
        for i, (text, text_ink, style) in enumerate(lines):
            # Its numbers matter more than the size of its type.
            fitted = style._replace(size=style.size * min((box.width - 8) / style.width(text), 1))
            self.sheet.write(x, y + (i - (len(lines) - 1) / 2) * (SMALL.line + 1), text, text_ink, fitted, "center")

    def _arrow(self, start: tuple[float, float], end: tuple[float, float], is_lit: bool) -> str:
        """Returns the ink of any word beside it."""
        paint: Style = {"color": stroke("accent" if is_lit else "faint"), "linewidth": 2 if is_lit else 1}
        shape: Style = {"arrowstyle": "-|>", "mutation_scale": 13, "shrinkA": 0, "shrinkB": 1}
        self.sheet.add_artist(FancyArrowPatch(start, end, transform=self.sheet.in_points, **paint, **shape))
        return "accent" if is_lit else "dim"

    def _loop_back(self, start: Box) -> None:
        """To the top, from each outcome that has a remedy."""
        edge, top = self.box.right, start.middle[1]
        remedied = [(self._outcome_box(i), self.chart.ending == each.verdict) for i, each in enumerate(OUTCOMES[:2])]
        for box, is_lit in sorted(remedied, key=lambda each: each[1]):
            y = box.middle[1]
            self.sheet.rule([box.right, edge, edge], [y, y, top], "accent" if is_lit else "faint", 2 if is_lit else 1)
        ink = self._arrow((edge, top), (start.right, top), any(is_lit for _, is_lit in remedied))
        self.sheet.write(edge - 6, start.bottom + self.gap / 2, "fit again", ink, SMALL, "right")
