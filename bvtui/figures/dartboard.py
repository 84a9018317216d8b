"""The dartboard. A dart is a real fit: across, its error at probe A; up, its error at probe B."""

from typing import NamedTuple

import numpy as np

from bvtui.core.measures.decision_map import DecisionMap, by_class
from bvtui.core.measures.plane import Spots
from bvtui.core.measures.portrait import Portrait
from bvtui.core.stacks import Array
from bvtui.core.text import counted, only_if
from bvtui.figures.fits import FOLLOWED_INKS, Probes, probe_places
from bvtui.figures.marks import Disc, Figure, Mark, Points
from bvtui.figures.scales import Scale, tick_label

RINGS = (1.0, 0.7, 0.4)  # the outer edge of each, as a share of the board's radius
BULLSEYE = 0.16
# As shares of the board's radius: the most that a tight cluster reaches, and that a centred one is off.
_TIGHT, _CENTRED = 0.3, 0.22
_FEWEST_TO_JUDGE = 10


class Cluster(NamedTuple):
    middle: tuple[float, float]
    reach: float  # from there, to hold two darts in three
    is_tight: bool
    is_centred: bool | None  # None with no truth to aim at

    def __str__(self) -> str:
        spread = "tight" if self.is_tight else "scattered"
        return spread if self.is_centred is None else f"{spread}, {'centred' if self.is_centred else 'off centre'}"


class Readings(NamedTuple):
    """What the fits predict at the two probes: numbers, or on a map a class's chance."""

    fits: Array  # (k, 2)
    average: Array
    variance: Array
    truth: Array | None
    names: list[str]  # of the probes
    radius: float  # of a board that suits them, which no capacity changes
    are_chances: bool = False

    @classmethod
    def along(cls, portrait: Portrait, probes: Probes, least_radius: float = 0) -> "Readings":
        """The radius follows the spread of y, and is rounded so that a redraw rarely changes it."""
        places = probe_places(portrait, probes)
        radius = float(2 ** (np.round(4 * np.log2(max(1.7 * portrait.points_y.std(), least_radius) or 1)) / 4))
        names = [f"{portrait.along} = {tick_label(float(f'{x:.3g}'))}" for x in portrait.x[places]]
        truth = None if portrait.truth is None else portrait.truth[places]
        return cls(portrait.fits[:, places], portrait.average[places], portrait.variance[places], truth, names, radius)

    @classmethod
    def on_a_map(cls, found: DecisionMap, spots: Spots) -> "Readings":
        """At each probe, of the class that is truly the likeliest there."""
        assert found.truth is not None and found.average is not None
        places = [found.plane.place_at(spot) for spot in spots]
        labels = found.truth[:, places].argmax(0)
        fits = np.array([by_class(each)[labels, [0, 1]] for each in found.fits[..., places]], float)
        names = [f"in the chance of {found.plane.classes[label]}" for label in labels]
        average, truth = by_class(found.average)[labels, places], found.truth[labels, places]
        return cls(fits, average, fits.var(0), truth, names, radius=1, are_chances=True)

    def darts(self, hidden: bool = False) -> Array:
        """Each fit's error at the probes, (k, 2). With no truth to aim at, its offset from the average fit."""
        return np.asarray(self.fits - (self.average if hidden or self.truth is None else self.truth))


def cluster_of(darts: Array, radius: float, aimed: bool, are_chances: bool = False) -> Cluster | None:
    """By medians, so that it describes the darts that can be seen and not one wild miss. No chance is wild."""
    if len(darts) < _FEWEST_TO_JUDGE:
        return None
    middle = darts.mean(0) if are_chances else np.sort(darts, axis=0)[len(darts) // 2]
    reach = np.sort(np.hypot(*(darts - middle).T))[len(darts) * 2 // 3]
    is_centred = bool(np.hypot(*middle) <= _CENTRED * radius) if aimed else None
    return Cluster((float(middle[0]), float(middle[1])), float(reach), bool(reach <= _TIGHT * radius), is_centred)


def dartboard(readings: Readings, *, shown: int | None = None, hidden: bool = False) -> Figure:
    darts, radius = readings.darts(hidden)[:shown], readings.radius
    missed, aimed = np.hypot(*darts.T) > radius, readings.truth is not None and not hidden
    cluster = cluster_of(darts, radius, aimed, readings.are_chances)
    marks: list[Mark] = only_if(aimed, _points(np.zeros((1, 2)), "truth", "■", "bullseye"))
    if shown and len(darts) <= len(FOLLOWED_INKS):  # each in the ink of its fit
        for number, ink in enumerate(FOLLOWED_INKS[: len(darts)]):
            marks.append(_points(darts[[number]], f"fit {number + 1}", "×" if missed[number] else "", ink))
    else:
        marks += [_points(darts[~missed], "one fit", "", "dart"), _points(darts[missed], "off board", "×", "warn")]
        marks += only_if(shown, _points(darts[-1:], "", "", "good"))
        if aimed and readings.truth is not None:
            centre = darts.mean(0) if shown else readings.average - readings.truth
            marks.append(_points(centre[None], "average: bias", "◆", "bias"))
    if cluster:
        marks.append(
            Disc(x=cluster.middle[0], y=cluster.middle[1], radius=cluster.reach, ink="wide spread", label="variance")
        )
    caption = [
        f"{missed.sum()} of {len(darts)} off" if missed.any() else counted(len(darts), "dart"),
        *only_if(len(set(map(tuple, darts.round(6).tolist()))) < len(darts) / 2, "many on the same spot"),
        *only_if(cluster, str(cluster)),
        *only_if(readings.truth is None, "no truth, so no bullseye"),
    ]
    error = "error" if aimed else "offset"
    return Figure(
        title="Dartboard",
        caption="  ".join(caption),
        shape="board",
        keyed=True,
        x=Scale(-radius, radius),
        y=Scale(-radius, radius),
        x_label=f"{error} at A, {readings.names[0]}",
        y_label=f"{error} at B, {readings.names[1]}",
        marks=tuple(marks),
    )


def _points(places: Array, label: str, glyph: str, ink: str) -> Points:
    return Points(x=places[:, 0], y=places[:, 1], label=label, glyph=glyph, ink=ink)
