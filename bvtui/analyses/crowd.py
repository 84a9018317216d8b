"""The class as the experiment: each seat is dealt a training set, and the class's fits have terms of their own."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bvtui.analyses.lab import Lab, question
from bvtui.core.dataset import chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.jobs import Job, Progress
from bvtui.core.measures.portrait import Portrait
from bvtui.core.randomness import Purpose, stream
from bvtui.core.sources.number_world import NumberWorld
from bvtui.core.sources.world import Streams
from bvtui.core.stacks import Array, Values, mean_square
from bvtui.experiment import Experiment

SEATS = 300  # besides seat 0, which is the teacher's or a lone learner's
_SIMULATED_CLASS = 30


class Crowd(NamedTuple):
    """Who is in the picture. As it comes, it is a lone learner among simulated classmates."""

    seats: tuple[int, ...] = tuple(range(_SIMULATED_CLASS))
    choices: tuple[tuple[int, float], ...] = ()  # seats, and the capacity that each chose
    own: int | None = 0  # the seat of whoever is looking
    are_alike: bool = False  # everyone fits the experiment's capacity
    is_simulated: bool = True


@dataclass(frozen=True, eq=False)
class Deal:
    x: Array  # (m,)
    truth: Array
    points_x: Array  # (seats, n)
    points_y: Array
    capacities: Values
    fits: Array  # (seats, C, m)
    looks_right: Array  # (seats,): the most rigid capacity that misses the points by no more than the noise does

    def portrait(self, chosen: dict[int, float]) -> Portrait:
        """Of these seats, each at its capacity."""
        if strays := set(chosen.values()) - set(self.capacities):
            raise BadInput(f"A capacity of {strays.pop():g} cannot be fitted to these points.")
        seats, columns = list(chosen), [self.capacities.index(each) for each in chosen.values()]
        fits = self.fits[seats, columns]
        return Portrait(self.x, self.truth, fits[:, None], None, self.points_x[seats], self.points_y[seats])

    def capacities_of(self, crowd: Crowd, capacity: float) -> dict[int, float]:
        """By seat. A simulated classmate takes what looks right, and a real one who did not choose is left out."""
        if crowd.are_alike:
            return dict.fromkeys(crowd.seats, capacity)
        simulated = {seat: float(self.looks_right[seat]) for seat in crowd.seats if crowd.is_simulated}
        return simulated | dict(crowd.choices)


def terms_of(portrait: Portrait) -> tuple[float, float]:
    """Bias² and variance of just these fits. They add up to the fits' mean squared distance from the truth."""
    assert portrait.bias2 is not None
    return float(portrait.bias2.mean()), float(portrait.variance.mean())


def world_of(experiment: Experiment) -> NumberWorld:
    world = experiment.source.world
    if not isinstance(world, NumberWorld) or world.features > 1:
        raise BadInput("a class is dealt its sets from a simulated curve of one feature")
    return world


def _whatever_the_cursor(experiment: Experiment) -> Experiment:
    return experiment.along_capacity.replacing(capacity=None, values=experiment.capacities)


@question(_whatever_the_cursor, kept=2)
def deal(lab: Lab, experiment: Experiment) -> Job[Deal]:
    world, family, path, seed = world_of(experiment), experiment.family, experiment.values, experiment.settings.seed
    sets = world.draw(SEATS + 1, Streams.separate(seed, Purpose.CLASS_SETS))
    at_once = chunk_size(family, sets.size(sets.points, len(world.line), path), SEATS + 1)
    rng, curves, misses, left_out = stream(seed, Purpose.SIMULATED_FITS), [], [], set()
    for start in range(0, SEATS + 1, at_once):
        stack, prepared = sets.prepare(sets.x[start:][:at_once], sets.y[start:][:at_once], family.scaling, rng)
        fits = family.fit(stack, path)
        along, at_points = fits.predict_each(prepared(world.line[None]), stack.x)
        curves.append(along[:, 0])
        misses.append(mean_square(at_points[:, 0] - stack.y))
        left_out |= set(fits.left_out)
        yield Progress(start / (SEATS + 1))
    if not (usable := [i for i, capacity in enumerate(path) if capacity not in left_out]):
        raise BadInput("Nothing can be fitted to so few points.")
    capacities = tuple(path[i] for i in usable)
    is_close = np.concatenate(misses)[:, usable] <= world.noise
    is_close[:, -1] = True
    return Deal(
        x=world.line[:, 0],
        truth=world.truth(world.line),
        points_x=sets.x[..., 0],
        points_y=sets.y[:, 0],
        capacities=capacities,
        fits=np.concatenate(curves)[:, usable],
        looks_right=np.array(capacities)[is_close.argmax(1)],
    )
