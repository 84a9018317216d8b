"""A world of labels in two features, where each class's chance is known everywhere."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from bvtui.core.dataset import Dataset
from bvtui.core.measures.losses import BRIER, ERROR_RATE, Loss, as_responses, likeliest
from bvtui.core.measures.plane import WORLD_FEATURES, Plane, Spots, centres_between
from bvtui.core.sources.truth import Clusters
from bvtui.core.sources.world import Streams, World
from bvtui.core.stacks import ANY_POWER, Array

_MARGIN = 2.4  # of the map beyond the outermost clusters, in their standard deviations
_PROBED_CHANCE = 0.8  # of its likeliest class, where a probe starts


@dataclass(frozen=True)
class LabelWorld(World):
    is_close_up: bool = False

    @cached_property
    def _clusters(self) -> Clusters:
        assert isinstance(self.settings.named_truth, Clusters)
        return self.settings.named_truth

    @property
    def loss(self) -> Loss:
        return BRIER if self.settings.metric == "brier" else ERROR_RATE

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(f"class {number + 1}" for number in range(len(self._clusters.centres)))

    @property
    def _spread(self) -> float:
        return self._clusters.spread * self.settings.overlap

    @cached_property
    def _mixture(self) -> tuple[Array, Array, Array]:
        """Each cluster's centre, class and share of the points."""
        sizes = np.array([len(each) for each in self._clusters.centres])
        first = self.settings.balance or 1 / len(sizes)
        shares = np.r_[first, np.full(len(sizes) - 1, (1 - first) / (len(sizes) - 1))]
        centres = np.concatenate(self._clusters.centres).astype(float)
        return centres, np.arange(len(sizes)).repeat(sizes), (shares / sizes).repeat(sizes)

    def draw(self, count: int, streams: Streams, mirrored: bool = False) -> Dataset:
        """Labels have no noise to mirror."""
        centres, classes, shares = self._mixture
        cluster = shares.cumsum()[:-1].searchsorted(streams.inputs.random((count, self.points)))
        x = centres[cluster] + self._spread * streams.noise.standard_normal((count, self.points, 2))
        indicators = (classes[cluster] == np.arange(len(self.classes))[:, None, None]).astype(float)
        reach, y = float(self._reach.max()), as_responses(indicators).swapaxes(0, 1)
        return Dataset(x, y, (ANY_POWER, ANY_POWER), span=(-reach, reach), loss=self.loss)

    def chances_at(self, x: Array) -> Array:
        """Of each class, (m, 2) → (K, m)."""
        centres, classes, shares = self._mixture
        closeness = -((x - centres[:, None]) ** 2).sum(-1) / (2 * self._spread**2)
        density = shares[:, None] * np.exp(closeness - closeness.max(0))
        return np.asarray(np.eye(len(self.classes))[classes].T @ density / density.sum(0))

    # On the map's grid

    @property
    def _reach(self) -> Array:
        return np.asarray(np.abs(self._mixture[0]).max(0) + _MARGIN * self._spread)

    @cached_property
    def plane(self) -> Plane:
        across, up = centres_between(-self._reach, self._reach, self.is_close_up)
        return Plane(across, up, WORLD_FEATURES, self.classes)

    @property
    def test_points(self) -> Array:
        return self.plane.places

    @cached_property
    def chances(self) -> Array:
        return self.chances_at(self.test_points)

    @cached_property
    def weights(self) -> Array:
        """Each place's share of the points, (m,). Those beyond the map count as being on its edge."""
        centres, _, shares = self._mixture

        def along(axis: Array, middles: Array) -> Array:
            step, z = (axis[1] - axis[0]) / self._spread, (axis - middles[:, None]) / self._spread
            masses, below = np.exp(-(z**2) / 2) * step / (2 * np.pi) ** 0.5, np.vectorize(NormalDist().cdf)
            masses[:, 0] += below(z[:, 0] - step / 2)
            masses[:, -1] += below(-z[:, -1] - step / 2)
            return np.asarray(masses / masses.sum(1, keepdims=True))

        across, up = along(self.plane.across, centres[:, 0]), along(self.plane.up, centres[:, 1])
        return np.asarray((up.T * shares) @ across).ravel()

    @cached_property
    def noise(self) -> float:
        """The Bayes error, or the Brier score of the true chances."""
        if self.loss is ERROR_RATE:
            return float((1 - self.chances.max(0)) @ self.weights)
        return float(as_responses(self.chances * (1 - self.chances)).sum(0) @ self.weights)

    def true_error(self, predicted: Array) -> Array:
        bounded = self.loss.bounded(predicted)
        if self.loss is ERROR_RATE:
            return np.asarray((1 - self.chances[likeliest(bounded), np.arange(len(self.weights))]) @ self.weights)
        return np.asarray(self.loss.score(bounded, as_responses(self.chances)[:, None]) @ self.weights + self.noise)

    @cached_property
    def spots(self) -> Spots:
        """For the probes: in two different classes, where points are common and their label is in some doubt."""
        interest = self.weights * np.exp(-(((self.chances - _PROBED_CHANCE) / 0.08) ** 2))
        first = int(interest[0].argmax())
        apart = np.linalg.norm(self.test_points - self.test_points[first], axis=1)
        return self.plane.spot_of(first), self.plane.spot_of(int((interest[-1] * apart).argmax()))
