"""What a pane is painted from: the state, and a way to ask for results."""

from dataclasses import dataclass

from bvtui.analysis.lab import Ask, Waiting
from bvtui.analysis.plan import Plan, plan
from bvtui.analysis.reading import Reading, reading_for, terms_at_cursor
from bvtui.analysis.sweeps import Sweep, sweep, sweep_key
from bvtui.charts.lines import Panel, centred, wrap
from bvtui.core.errors import BadInput
from bvtui.core.portrait import Portrait
from bvtui.core.terms import Terms
from bvtui.state import State


@dataclass(frozen=True)
class Scene:
    state: State
    ask: Ask

    @property
    def plan(self) -> Plan:
        return plan(self.state.settings)

    def sweep(self) -> Sweep:
        swept = self.ask(sweep, sweep_key(self.state.settings), preview=True)
        if not swept.rows:
            raise Waiting
        return swept

    def terms(self) -> Terms:
        swept = self.sweep()
        if swept.at(self.plan.cursor) is None and self.plan.cursor not in swept.left_out:
            raise Waiting
        return terms_at_cursor(swept, self.state.settings)

    def portrait(self) -> Portrait:
        if (portrait := self.terms().portrait) is None:
            raise BadInput("The fits cannot be drawn: this model gives no prediction along one numeric feature.")
        return portrait

    def reading(self) -> Reading:
        state = self.state
        return reading_for(state.scores if state.page.record == "scores" else state.settings, self.ask)

    @property
    def where(self) -> str:
        """The cursor in words, such as 'degree 4'."""
        return self.plan.axis.name(self.plan.cursor)


def notice(title: str, text: str, width: int, height: int, ink: str = "dim") -> Panel:
    """A pane that has only something to say."""
    lines = [centred(line, width) for line in wrap(text, min(width, 60), ink)]
    return Panel(title, [*[[]] * max((height - len(lines)) // 2, 0), *lines])


def veiled(title: str, width: int, height: int) -> Panel:
    return notice(title, "Hidden for now: predict first.", width, height)
