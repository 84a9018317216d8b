"""The live numbers that a lesson can quote and test."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bvtui.analyses.crowd import deal, terms_of
from bvtui.analyses.derivation import DRAWS, measured_pieces
from bvtui.analyses.findings import Findings
from bvtui.analyses.judging import findings_for
from bvtui.analyses.lab import Ask, Waiting
from bvtui.analyses.selection import Selection, selection
from bvtui.analyses.sweeps import Sweep, sweep_with_fits
from bvtui.analyses.tournament import tournament
from bvtui.core import formula
from bvtui.core.errors import BadInput
from bvtui.core.measures.criteria import CRITERIA
from bvtui.core.measures.terms import Terms
from bvtui.core.sources.number_world import NumberWorld
from bvtui.core.text import exact, marked, rounded
from bvtui.figures.dartboard import Readings, cluster_of
from bvtui.state import State

BEFORE = "before_"
_PLACEHOLDER = re.compile(r"\{([^{}]*?)(:%)?\}")


@dataclass(frozen=True)
class Facts:
    state: State
    start: State  # as the step began, for the `before_` facts
    ask: Ask

    def sweep(self) -> Sweep:
        return self.ask(sweep_with_fits, self.state.experiment)

    def terms(self) -> Terms:
        return self.sweep().terms_at(self.state.experiment.cursor)

    def findings(self) -> Findings:
        return findings_for(replace(self.state, page=self.start.page).subject, self.ask)

    def selection(self) -> Selection:
        return self.ask(selection, self.state.experiment)

    def _about(self, name: str) -> tuple["Facts", str]:
        return (Facts(self.start, self.start, self.ask) if name.startswith(BEFORE) else self), name.removeprefix(BEFORE)

    def __getitem__(self, name: str) -> Any:
        facts, name = self._about(name)
        return FACTS[name](facts)

    def holds(self, text: str) -> bool:
        return bool(expression(text)(self.__getitem__))

    def number(self, text: str) -> float:
        value = expression(text)(self.__getitem__)
        if value is None or isinstance(value, str):
            raise BadInput(f"{text} is not a number here")
        return float(value)

    def shown(self, text: str, percent: bool = False) -> str:
        parsed = expression(text)
        value = parsed(self.__getitem__)
        if value is None or isinstance(value, str):
            return value or "none"
        about = [self._about(name) for name in parsed.names if name.removeprefix(BEFORE) in _TERMS]
        shaky = self.start.page.record == "settings" and any(n in facts.terms().unsettled for facts, n in about)
        if percent:
            return marked(f"{value:.0%}", shaky)
        return exact(round(value, 9)) if round(value, 3) == round(value, 9) and not shaky else rounded(value, shaky)

    def fill(self, text: str) -> str:
        """The text with each {formula} replaced by its value, or by dots until that is known."""

        def value(match: re.Match[str]) -> str:
            try:
                return self.shown(match[1], bool(match[2]))
            except Waiting:
                return "…"

        return _PLACEHOLDER.sub(value, text)


def _term(name: str, facts: Facts) -> Any:
    if facts.start.page.record == "hand":
        return getattr(facts.state.hand, {"noise": "noise_variance"}.get(name, name), None)
    return getattr(facts.terms(), name, None)


def _setting(name: str, facts: Facts) -> Any:
    return facts.state.experiment.value(name)


def _pick(criterion: str, facts: Facts) -> Any:
    return facts.selection().picks[criterion]


def _on_the_walk(name: str, facts: Facts) -> Any:
    return getattr(facts.findings().walk, name)


def _end_of_floor(end: str, facts: Facts) -> Any:
    return getattr(facts.findings().floor, end, None)


def _standing(criterion: str, measure: str, facts: Facts) -> Any:
    found = facts.ask(tournament, facts.state.experiment)
    return getattr(found.at(found.experiment.points).get(criterion), measure, None)


def _largest_cross_term(facts: Facts) -> float | None:
    world, portrait = facts.state.experiment.source.world, facts.terms().portrait
    if not isinstance(world, NumberWorld) or not portrait:
        return None
    pieces = measured_pieces(world, portrait, DRAWS[-1])
    return max(abs(pieces[name]) for name in ("noise_bias", "noise_variance", "bias_variance"))


def _darts(facts: Facts) -> str | None:
    """As the dartboard describes them, such as 'tight, centred'."""
    if not (portrait := facts.terms().portrait):
        return None
    readings = Readings.along(portrait, facts.state.probes)
    return str(cluster_of(readings.darts(), readings.radius, readings.truth is not None))


def _tree_correlation(facts: Facts) -> float | None:
    alike = facts.sweep().likeness.get(facts.state.experiment.cursor)
    return alike.correlation if alike else None


def _of_the_class(which: int, facts: Facts) -> float | None:
    experiment = facts.state.experiment
    dealt = facts.ask(deal, experiment)
    chosen = dealt.capacities_of(facts.state.crowd, experiment.capacity)
    return terms_of(dealt.portrait(chosen))[which] if chosen else None


_TERMS = ("bias2", "variance", "noise", "total", "median", "bias", "variance_harmful", "variance_helpful")
_SETTINGS: tuple[str, ...] = (
    "capacity",
    "points",
    "sets",
    "seed",
    "irrelevant",
    "hidden",
    "reveal",
    "folds",
    "leak",
    "depth",
    "rate",
)
_SETTINGS += ("overlap", "balance", "trees")
_SETTINGS_IN_WORDS = ("noise_shape", "family", "truth", "sampling", "inputs", "averaging", "evidence")

FACTS: dict[str, Callable[[Facts], Any]] = {
    **{name: partial(_term, name) for name in _TERMS},
    **{name: partial(_setting, name) for name in _SETTINGS + _SETTINGS_IN_WORDS},
    **{name: partial(_pick, name) for name in CRITERIA},
    **{f"{name}_worst": partial(_standing, name, "worst_tenth") for name in CRITERIA},
    **{f"{name}_median": partial(_standing, name, "median") for name in CRITERIA},
    **{name: partial(_on_the_walk, name) for name in ("train", "validation", "floor")},
    **{f"floor_{end}": partial(_end_of_floor, end) for end in ("low", "high")},
    "verdict": lambda facts: facts.findings().verdict,
    "unsettled": lambda facts: bool(facts.terms().unsettled),
    "best": lambda facts: facts.sweep().best,
    "best_total": lambda facts: min(row.total for row in facts.sweep().rows),
    "truly_best": lambda facts: facts.selection().truly_best,
    "tree_correlation": _tree_correlation,
    "darts": _darts,
    "class_bias2": partial(_of_the_class, 0),
    "class_variance": partial(_of_the_class, 1),
    "sigma": lambda facts: facts.state.settings.noise,
    "cross": _largest_cross_term,
    "mean": lambda facts: facts.state.hand.mean,
    "direct": lambda facts: facts.state.hand.direct,
    "shown": lambda facts: facts.state.shown or 0,
}
_NAMES = dict.fromkeys([*FACTS, *(BEFORE + name for name in FACTS)])


def expression(text: str) -> formula.Formula:
    return formula.parse(text, _NAMES, words=True)


def placeholders(text: str) -> list[str]:
    return [match[1] for match in _PLACEHOLDER.finditer(text)]
