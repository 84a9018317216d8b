"""Mystery cases: a hidden world dealt from a seed, seen only as a practitioner would see it."""

import zlib
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from typing import Any

from bvtui.analyses.judging import findings
from bvtui.analyses.lab import Ask, Lab
from bvtui.analyses.sweeps import sweep
from bvtui.core.errors import BadInput
from bvtui.core.measures.terms import Terms
from bvtui.core.randomness import Purpose, stream
from bvtui.core.settings.catalogue import Settings
from bvtui.core.text import listed, only_if, rounded
from bvtui.experiment import Experiment
from bvtui.lessons.card import Card, Guide, Turn
from bvtui.lessons.progress import user_name
from bvtui.pages import CASE
from bvtui.state import State

KINDS = {
    "bias": "Bias dominates",
    "variance": "Variance dominates",
    "both": "Both are large",
    "floor": "It is at the floor",
    "leak": "Something leaks",
}
REMEDIES = {
    "flexible": "A more flexible model",
    "simpler": "A simpler model",
    "data": "Twice the data",
    "clean": "Remove repeated rows",
    "stop": "Stop here",
}
_CLUES = {
    "bias": "training error was far above the floor, with validation close behind.",
    "variance": "training error was at or under the floor, and validation far above it.",
    "both": "training error was above the floor, and there was a wide gap as well.",
    "floor": "validation error was within a quarter of the floor.",
    "leak": "validation was far below the floor. Every row had been recorded twice.",
}
BUDGET, VERDICT_POINTS, REMEDY_POINTS = 3, 40, 60

# Each family's capacities from rigid to flexible, a remedy's step apart.
_LADDERS: dict[str, tuple[int, ...]] = {"knn": (27, 15, 7, 3, 1), "tree": (1, 2, 3, 5, 10)}


def own_seed() -> int:
    """A different first case for each user, and the same one each time."""
    return zlib.crc32(user_name().encode()) % 100_000


def _terms(settings: Settings, ask: Ask) -> Terms:
    experiment = Experiment.of(settings)
    return ask(sweep, experiment).terms_at(experiment.cursor)


def _kind(settings: Settings, terms: Terms) -> str | None:
    """What the case is, if that is clear enough to be a fair question."""
    assert terms.bias2 is not None and terms.noise
    excess = terms.bias2 + terms.variance
    if settings.leak:
        return "leak"
    if excess < terms.noise / 2:
        return "floor" if excess < terms.noise / 5 else None
    share = terms.bias2 / excess
    return "bias" if share > 0.75 else "variance" if share < 0.15 else "both" if 0.35 < share < 0.65 else None


def deal(seed: int) -> tuple[str, Settings]:
    """Draw worlds until one is plainly of the seed's kind, and its one dataset shows that."""
    rng, lab = stream(seed, Purpose.MYSTERY), Lab()
    kind = str(rng.choice(list(KINDS)))
    while True:
        family, noise = str(rng.choice(list(_LADDERS))), float(rng.choice([0.2, 0.3, 0.4, 0.5]))
        wave = f"sin({rng.uniform(0.8, 2):.2f}*x + {rng.uniform(0, 6):.2f}) + {rng.uniform(-0.4, 0.4):.2f}*x"
        # All three are drawn whichever is used: a shared seed must go on dealing the same case.
        high, low, middling = int(rng.integers(3, 5)), int(rng.integers(2)), int(rng.integers(3))
        rung = {"leak": 4, "variance": high, "bias": low}.get(kind, middling)
        drawn: dict[str, Any] = {"truth": wave, "noise": noise, "floor": round(noise**2, 6), "leak": kind == "leak"}
        drawn |= {"points": 200 if kind == "floor" else int(rng.choice([40, 60, 80])), "seed": int(rng.integers(10**6))}
        drawn |= {"family": family, "values": _LADDERS[family], "capacity": _LADDERS[family][rung]}
        settings = Settings(evidence="dataset", sets=200, **drawn)
        if _kind(settings, _terms(settings, lab.answer)) == kind:
            seen = lab.answer(findings, Experiment.of(settings))
            if ("both" if seen.walk.both_large else seen.walk.verdict) == kind.replace("leak", "recheck"):
                return kind, settings


def _treated(settings: Settings, remedy: str) -> Settings:
    ladder = _LADDERS[settings.family_name]
    rung = ladder.index(int(settings.capacity or 0)) + {"flexible": 1, "simpler": -1}.get(remedy, 0)
    points = (settings.points or 0) * (2 if remedy == "data" else 1)
    capacity, leak = ladder[min(max(rung, 0), len(ladder) - 1)], settings.leak and remedy != "clean"
    return replace(settings, capacity=capacity, points=points, leak=leak)


@dataclass(frozen=True)
class Case(Guide):
    seed: int
    kind: str
    dealt: Settings
    after: Guide | None = None
    verdict: str | None = None
    spent: tuple[str, ...] = ()
    over: bool = False
    exports_marks = True

    @classmethod
    def begin(cls, seed: int, after: Guide | None = None) -> tuple["Case", State]:
        case = cls(seed, *deal(seed), after)
        return case, replace(State(Experiment.of(case.dealt)).on_page(CASE), truth_hidden=True, shown=1)

    @property
    def locked(self) -> bool:
        return not self.over

    def _settings(self, remedies: tuple[str, ...]) -> Settings:
        settings = self.dealt
        for remedy in remedies:
            settings = _treated(settings, remedy)
        return settings

    def card(self, state: State, ask: Ask) -> Card:
        title = f"Mystery case {self.seed}"
        if self.over:
            return self._debrief(title, ask)
        walk = ask(findings, state.experiment).walk
        numbers = f"Training error {rounded(walk.train)}\nValidation error {rounded(walk.validation)}"
        numbers += f"\nFloor {rounded(walk.floor)}, from repeated measurements"
        if self.verdict is None:
            text = f"A colleague's model, and nobody knows the truth.\n\n{numbers}\n\nWhat is going on?"
            return Card(title, text, "Tab: learning curve", options=tuple(KINDS.values()))
        first = ask(findings, Experiment.of(self.dealt)).walk.validation
        trail = f"\nValidation began at {rounded(first)}." if self.spent else ""
        text = f"{numbers}{trail}\n\nRemedies left: {BUDGET - len(self.spent)}. What now?"
        return Card(title, text, "Enter applies it", options=tuple(REMEDIES.values()))

    def _best_plan(self, ask: Ask) -> tuple[str, ...]:
        if self.kind in ("floor", "leak"):
            return ("clean",) if self.kind == "leak" else ()
        plans = combinations_with_replacement(("flexible", "simpler", "data"), BUDGET)
        best = min(plans, key=lambda each: _terms(self._settings(each), ask).total)
        return tuple(each for i, each in enumerate(best) if self._settings(best[:i]) != self._settings(best[: i + 1]))

    def _remedy_points(self, ask: Ask) -> int:
        if self.kind == "floor":
            return REMEDY_POINTS * (BUDGET - len(self.spent)) // BUDGET
        if self.kind == "leak":
            return REMEDY_POINTS * (BUDGET - self.spent.index("clean")) // BUDGET if "clean" in self.spent else 0
        start, end, best = (_terms(self._settings(each), ask).total for each in ((), self.spent, self._best_plan(ask)))
        return round(REMEDY_POINTS * min(max((start - end) / (start - best), 0), 1))

    def _debrief(self, title: str, ask: Ask) -> Card:
        start, right = _terms(self.dealt, ask), self.verdict == self.kind
        half_right = {self.verdict, self.kind} in ({"both", "bias"}, {"both", "variance"})
        called = VERDICT_POINTS if right else VERDICT_POINTS // 2 if half_right else 0
        earned = self._remedy_points(ask)
        text = (
            f"As dealt: bias² {rounded(start.bias2)}, variance {rounded(start.variance)}.\n\n"
            f"The clue: {_CLUES[self.kind]}\n\nBest play: {', '.join(self._best_plan(ask)) or 'stop at once'}. "
            f"Yours: {', '.join(self.spent) or 'stop at once'}.\n"
        )
        event = {"kind": "case", "seed": self.seed, "score": called + earned, "verdict": self.verdict}
        event |= {"truth": self.kind, "remedies": listed(self.spent)}
        feedback = (
            *only_if(not right, (f"✗ {KINDS[self.verdict or self.kind]}", "warn")),
            (f"✓ {KINDS[self.kind]}", "good"),
            (text, "text"),
            (f"{called + earned} of 100: verdict {called}, remedies {earned}", "strong"),
        )
        return Card(title, "", "PgDn next case  e export", feedback, events=(event,))

    def answered(self, reply: int | str, state: State, ask: Ask) -> Turn:
        if self.verdict is None:
            return replace(self, verdict=list(KINDS)[int(reply)]), state
        remedy = list(REMEDIES)[int(reply)]
        if remedy in ("flexible", "simpler") and _treated(state.settings, remedy) == state.settings:
            raise BadInput("The model goes no further that way. Nothing was spent.")
        spent = self.spent if remedy == "stop" else (*self.spent, remedy)
        if remedy != "stop" and len(spent) < BUDGET:
            return replace(self, spent=spent), state.with_record(self._settings(spent))
        return replace(self, spent=spent, over=True), State(
            Experiment.of(self._settings(spent)), pinned=Experiment.of(self.dealt)
        )

    def turned(self, by: int, state: State, ask: Ask) -> Turn:
        return self.begin(self.seed + 1, self.after) if self.over and by > 0 else (self, state)
