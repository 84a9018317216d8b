"""What a pane is drawn from: the state, and a way to ask for results."""

import math
from dataclasses import dataclass
from typing import TypeVar

from bvtui.analyses.findings import Findings
from bvtui.analyses.judging import findings_for
from bvtui.analyses.lab import Ask, Question, Waiting
from bvtui.analyses.sweeps import Sweep, sweep, sweep_with_fits
from bvtui.core.errors import BadInput
from bvtui.core.measures.decision_map import DecisionMap
from bvtui.core.measures.portrait import UNDRAWABLE, Portrait
from bvtui.core.measures.terms import Terms
from bvtui.experiment import Experiment
from bvtui.state import State

T = TypeVar("T")

_FEW_SETS = 16


@dataclass(frozen=True)
class Scene:
    state: State
    ask: Ask
    on_paper: bool = False  # for an exported figure, where there are no keys to press

    @property
    def experiment(self) -> Experiment:
        return self.state.experiment

    @property
    def where(self) -> str:
        """The cursor in words, such as 'degree 4'."""
        return self.experiment.axis.name(self.experiment.cursor)

    def sweep(self) -> Sweep:
        """While it is being worked out, this may be a preview."""
        swept = self.ask(sweep_with_fits, self.experiment, preview=True)
        if not swept.rows:
            raise Waiting
        return swept

    def roughly_at_first(self, question: Question[T]) -> T:
        """Where every set is costly, the answer from a few stands in as a preview until the whole is known."""
        experiment = self.experiment
        is_quick = experiment.family.in_basis and experiment.situation.has_main_x
        if self.on_paper or is_quick or experiment.situation.is_table or experiment.sets <= 2 * _FEW_SETS:
            return self.ask(question, experiment)
        rough = self.ask(question, experiment.replacing(sets=_FEW_SETS))
        try:
            return self.ask(question, experiment)
        except Waiting:
            return rough

    def pinned_sweep(self) -> Sweep:
        assert self.state.pinned
        return self.ask(sweep_with_fits if self.state.compared_with else sweep, self.state.pinned)

    def terms(self) -> Terms:
        swept, cursor = self.sweep(), self.experiment.cursor
        if swept.at(cursor) is None and cursor not in swept.left_out:
            raise Waiting
        return swept.terms_at(cursor)

    def portrait(self) -> Portrait:
        if (portrait := self.terms().portrait) is None:
            raise BadInput(UNDRAWABLE)
        return portrait

    def decision_map(self) -> DecisionMap:
        if (found := self.terms().map) is None:
            raise BadInput("Only a world of labels has this map.")
        return found

    def usual_reach(self) -> float:
        """How far from the truth even the best fits commonly are. A picture of the fits leaves that much room."""
        rows = self.sweep().rows
        if rows[0].noise is None or self.experiment.settings.swept != "capacity" or len(rows) < 2:
            return 0
        return 2 * math.sqrt(min(max(row.median - rows[0].noise, 0) for row in rows))

    def findings(self) -> Findings:
        return findings_for(self.state.subject, self.ask)
