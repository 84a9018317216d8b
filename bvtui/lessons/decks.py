"""Dealing mystery cases. A deck turns a seed into a model with one plain fault, and knows what each remedy does."""

import zlib
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, ClassVar

from bvtui.analyses.judging import findings
from bvtui.analyses.lab import Ask, Lab
from bvtui.analyses.sweeps import sweep
from bvtui.analyses.validation import cv_score
from bvtui.core.jobs import finish
from bvtui.core.measures import flowchart
from bvtui.core.measures.terms import LABELS, Terms
from bvtui.core.randomness import Purpose, stream
from bvtui.core.settings.catalogue import Settings
from bvtui.core.text import with_commas
from bvtui.experiment import Experiment
from bvtui.lessons.progress import user_name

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


def own_seed() -> int:
    """A different first case for each user, and the same one each time."""
    return zlib.crc32(user_name().encode()) % 100_000


class Deck(ABC):
    name: str
    title: str
    summary: str
    story: str
    floor_is: str
    remedies: tuple[str, ...] = tuple(REMEDIES)

    @abstractmethod
    def deal(self, seed: int) -> tuple[str, Experiment]:
        """The kind of case, and its experiment. That lists its capacities from rigid to flexible, a remedy apart."""

    @abstractmethod
    def error(self, experiment: Experiment, ask: Ask) -> float:
        """What remedies are scored by."""

    @abstractmethod
    def as_dealt(self, experiment: Experiment, ask: Ask) -> str:
        """For the debrief."""

    def treated(self, experiment: Experiment, remedy: str) -> Experiment:
        settings = experiment.settings
        ladder = settings.values or ()
        rung = ladder.index(experiment.capacity) + {"flexible": 1, "simpler": -1}.get(remedy, 0)
        points = 2 * experiment.points if remedy == "data" else settings.points
        capacity, leak = ladder[min(max(rung, 0), len(ladder) - 1)], settings.leak and remedy != "clean"
        return experiment.replacing(capacity=capacity, points=points, leak=leak)


class _Simulated(Deck):
    """It draws worlds until one is plainly of the seed's kind, and its one dataset shows that."""

    kinds: tuple[str, ...]
    least_excess: float  # over the noise, for a case that is not at the floor

    @abstractmethod
    def _drawn(self, kind: str, rng: Any) -> Settings: ...

    def deal(self, seed: int) -> tuple[str, Experiment]:
        rng, lab = stream(seed, Purpose.MYSTERY), Lab()
        kind = str(rng.choice(list(self.kinds)))
        while True:
            experiment = Experiment.of(self._drawn(kind, rng))
            if self._could_show(kind, experiment, lab) and self._kind(experiment, lab) == kind:
                walk = lab.answer(findings, experiment).walk
                if ("both" if walk.both_large else walk.verdict) == kind.replace("leak", "recheck"):
                    return kind, experiment

    def _could_show(self, kind: str, experiment: Experiment, lab: Lab) -> bool:
        """A quick look at the one dataset, before the many."""
        if kind == "leak" or kind == "floor":
            return True
        score = finish(cv_score(lab, experiment))
        return score.total > flowchart.NEAR * (experiment.settings.floor or 0)

    def _kind(self, experiment: Experiment, lab: Lab) -> str | None:
        """What the case is, if that is clear enough to be a fair question."""
        if experiment.settings.leak:
            return "leak"
        terms = _terms(experiment, lab.answer)
        assert terms.noise
        excess = terms.total - terms.noise
        if excess < self.least_excess * terms.noise:
            return "floor" if excess < terms.noise / 5 else None
        share = terms.of(terms.parts[0]) / excess
        return "bias" if share > 0.75 else "variance" if share < 0.15 else "both" if 0.35 < share < 0.65 else None

    def error(self, experiment: Experiment, ask: Ask) -> float:
        return _terms(experiment, ask).total

    def as_dealt(self, experiment: Experiment, ask: Ask) -> str:
        terms = _terms(experiment, ask)
        said = (f"{LABELS.get(term, term)} {with_commas(terms.of(term))}" for term in terms.parts[:2])
        helps = ", which helped more than it harmed" if terms.variance < 0 else ""
        return f"At the start: {' and '.join(said)}{helps}."


def _terms(experiment: Experiment, ask: Ask) -> Terms:
    return ask(sweep, experiment).terms_at(experiment.cursor)


class Curves(_Simulated):
    name, title = "mystery", "Mystery cases"
    summary = "A hidden world of your own: diagnose it, treat it, be scored."
    story, floor_is = "A colleague's model, and nobody knows the truth.", "from repeated measurements"
    kinds, least_excess = tuple(KINDS), 0.5
    _LADDERS: ClassVar[dict[str, tuple[int, ...]]] = {"knn": (27, 15, 7, 3, 1), "tree": (1, 2, 3, 5, 10)}

    def _drawn(self, kind: str, rng: Any) -> Settings:
        family, noise = str(rng.choice(list(self._LADDERS))), float(rng.choice([0.2, 0.3, 0.4, 0.5]))
        wave = f"sin({rng.uniform(0.8, 2):.2f}*x + {rng.uniform(0, 6):.2f}) + {rng.uniform(-0.4, 0.4):.2f}*x"
        # All three are drawn whichever is used: a shared seed must go on dealing the same case.
        high, low, middling = int(rng.integers(3, 5)), int(rng.integers(2)), int(rng.integers(3))
        rung = {"leak": 4, "variance": high, "bias": low}.get(kind, middling)
        drawn: dict[str, Any] = {"truth": wave, "noise": noise, "floor": round(noise**2, 6), "leak": kind == "leak"}
        drawn |= {"points": 200 if kind == "floor" else int(rng.choice([40, 60, 80])), "seed": int(rng.integers(10**6))}
        drawn |= {"family": family, "values": self._LADDERS[family], "capacity": self._LADDERS[family][rung]}
        return Settings(evidence="dataset", sets=200, **drawn)


class Labels(_Simulated):
    name, title = "mystery-labels", "Mystery: labels"
    summary = "A hidden world of two classes, and a classifier to diagnose."
    story, floor_is = (
        "A colleague's classifier. Each error is the share of wrong labels.",
        "the best that experts manage",
    )
    kinds, least_excess = ("bias", "variance", "floor", "leak"), 0.35
    _LADDER = (101, 51, 15, 5, 1)

    def _drawn(self, kind: str, rng: Any) -> Settings:
        truth, overlap = str(rng.choice(["curved", "mixture", "rings", "moons", "xor"])), float(rng.choice([0.85, 1]))
        drawn: dict[str, Any] = {"truth": truth, "overlap": overlap, "points": 160, "seed": int(rng.integers(10**6))}
        drawn |= {"values": self._LADDER, "capacity": {"bias": 101, "floor": 15}.get(kind, 1), "leak": kind == "leak"}
        settings = Settings(evidence="dataset", sets=60, **drawn)
        world = Experiment.of(settings).source.world
        assert world
        return replace(settings, floor=round(world.noise, 3))


class Penguins(Deck):
    """No truth is known here, so these cases were chosen as those where the errors and measured variance agree."""

    name, title = "mystery-table", "Mystery: real penguins"
    summary = "A model of real measurements, where not even the app knows the truth."
    story, floor_is = "A model of real penguins: {target}, from {feature}.", "an estimate"
    remedies = ("flexible", "simpler", "stop")
    _LADDERS: ClassVar[dict[str, tuple[int, ...]]] = {"knn": (250, 150, 40, 7, 1), "tree": (1, 2, 3, 6, 20)}
    CASES = (
        ("bias", "body_mass_g", "flipper_length_mm", "knn", 150),
        ("variance", "flipper_length_mm", "bill_length_mm", "tree", 6),
        ("floor", "body_mass_g", "flipper_length_mm", "tree", 3),
        ("variance", "bill_depth_mm", "bill_length_mm", "knn", 1),
        ("bias", "flipper_length_mm", "body_mass_g", "knn", 150),
        ("variance", "body_mass_g", "bill_length_mm", "tree", 20),
        ("floor", "flipper_length_mm", "body_mass_g", "knn", 40),
    )

    def deal(self, seed: int) -> tuple[str, Experiment]:
        kind, target, feature, family, capacity = self.CASES[seed % len(self.CASES)]
        model: dict[str, Any] = {"family": family, "capacity": capacity, "values": self._LADDERS[family]}
        return kind, Experiment.of(Settings(data="penguins", target=target, features=(feature,), **model))

    def error(self, experiment: Experiment, ask: Ask) -> float:
        return ask(findings, experiment).walk.validation

    def as_dealt(self, experiment: Experiment, ask: Ask) -> str:
        return "Real data are scored by validation error. The sum below is another estimate, from fewer rows."


DECKS: dict[str, Deck] = {deck.name: deck for deck in (Curves(), Labels(), Penguins())}
