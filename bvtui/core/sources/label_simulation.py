"""A simulation in a world of labels: the terms of the error rate or the Brier score, and the fits over a map."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.families.family import Family
from bvtui.core.measures.decision_map import DEALT_SETS, KEPT_FITS, DecisionMap
from bvtui.core.measures.decomposition import Tally
from bvtui.core.measures.losses import BRIER, as_responses, likeliest
from bvtui.core.measures.portrait import KEPT_POINTS
from bvtui.core.measures.terms import Terms
from bvtui.core.measures.votes import VoteTally
from bvtui.core.sources.label_world import LabelWorld
from bvtui.core.sources.simulation import Simulation
from bvtui.core.sources.world import Streams
from bvtui.core.stacks import Array, Fits, Stack, Values

_SCORED_POINTS = 200  # of each set, for the training error. They come in no order, so they are a fair sample.


class LabelSimulation(Simulation[LabelWorld]):
    most_at_once = 50

    def __init__(
        self, world: LabelWorld, family: Family, path: Values, sets: int, streams: Streams, portraits: bool
    ) -> None:
        super().__init__(world, family, path, sets, streams, portraits)
        self.truth, self.votes = as_responses(world.chances), VoteTally(world.chances, world.weights, len(path))
        self.squares = None
        if world.loss is BRIER:
            self.squares = Tally(sets, world.noise, self.truth.ravel(), most_batches=self.most_at_once)
        self.first_fits: list[Array] = []
        self.first_sets: list[tuple[Array, Array]] = []

    def _places(self) -> int:
        return len(self.world.test_points) + min(self.world.points, _SCORED_POINTS)

    def _record(self, drawn: Dataset, stack: Stack, transform: Callable[[Array], Array], fits: Fits) -> None:
        world = self.world
        scored = stack.x if world.points <= _SCORED_POINTS else stack.x[:, :_SCORED_POINTS]
        fitted, predicted = fits.predict_each(scored, transform(world.test_points[None]))
        predicted = predicted.clip(0, 1, out=predicted).astype(np.float32, copy=False)
        train = world.loss.score(world.loss.bounded(fitted), stack.y[:, :, None, :_SCORED_POINTS]).mean(-1)
        self.votes.add(predicted, train)
        if self.squares:
            errors = ((predicted - self.truth[:, None]) * world.weights**0.5).swapaxes(1, 2)
            self.squares.add(errors.reshape(len(errors), 1, len(self.path), -1), train[:, None])
        if self.portraits and self.count < KEPT_FITS:
            self.first_fits.append(predicted[: KEPT_FITS - self.count])
            self.first_sets.append((drawn.x[:, :KEPT_POINTS], likeliest(drawn.y[..., :KEPT_POINTS])))

    def _terms(self) -> Sequence[Terms]:
        blanks: list[None] = [None] * len(self.path)
        maps = self._maps() if self.portraits else blanks
        if self.squares is None:
            return self.votes.terms(self.path, maps)
        return [replace(row, map=own) for row, own in zip(self.squares.terms(self.path, blanks), maps, strict=True)]

    def _maps(self) -> list[DecisionMap]:
        world, votes, average = self.world, self.votes.votes, self.votes.average
        self.first_fits = [fits := np.concatenate(self.first_fits)]
        points, labels = (np.concatenate(each)[:DEALT_SETS] for each in zip(*self.first_sets, strict=True))
        if self.squares:
            terms = {"bias2": ((average - self.truth[:, None]) ** 2).sum(0), "variance": self.votes.chance_variance}
        else:
            terms = dict(zip(("bias", "variance"), self.votes.bias_and_variance(), strict=True))
        return [
            DecisionMap(
                plane=world.plane,
                fits=fits[:, :, i],
                points=points,
                labels=labels,
                votes=votes[:, i],
                truth=world.chances,
                average=average[:, i],
                weights=world.weights,
                terms={name: values[i] for name, values in terms.items()},
            )
            for i in range(len(self.path))
        ]
