"""The truths of labels. Each class is an even mixture of round Gaussian clusters in two features."""

import numpy as np

from bvtui.core.sources.truth import Clusters


def _arc(
    radius: float, turns: tuple[float, float], count: int, x: float = 0, y: float = 0
) -> list[tuple[float, float]]:
    angles = 2 * np.pi * (turns[0] + (turns[1] - turns[0]) * (np.arange(count) + 0.5) / count)
    return list(zip(x + radius * np.cos(angles), y + radius * np.sin(angles), strict=True))


def _wave(height: float) -> list[tuple[float, float]]:
    return [(x, height + 0.9 * np.sin(1.3 * x)) for x in np.linspace(-2.5, 2.5, 11)]


_SCATTERED = (
    [(-2.2, 0.2), (-1.2, -1.1), (-0.3, 0.5), (0.1, -1.6), (1.6, -1.4), (2.2, 0.9), (-0.2, -0.5)],
    [(-2.1, 1.4), (-1.1, 0.7), (0.0, 1.6), (1.1, 1.2), (0.8, -0.4), (1.9, -0.3), (-2.2, -1.2)],
)

CLUSTERS = {
    "two-gaussians": Clusters("Two round clouds, and a straight boundary.", ([(-1, 0)], [(1, 0)]), spread=1),
    "curved": Clusters("Two bands, and a wavy boundary.", (_wave(-0.7), _wave(0.7)), spread=0.55),
    "mixture": Clusters("Seven scattered clusters of each class.", _SCATTERED, spread=0.5),
    "rings": Clusters(
        "One class inside a ring of the other.", (_arc(0.8, (0, 1), 8), _arc(2.1, (0, 1), 20)), spread=0.55
    ),
    "moons": Clusters(
        "Two crescents that hook together.",
        (_arc(2, (0, 0.5), 10, -1, -0.5), _arc(2, (0.5, 1), 10, 1, 0.5)),
        spread=0.6,
    ),
    "xor": Clusters("Opposite corners share a class.", ([(-1, -1), (1, 1)], [(-1, 1), (1, -1)]), spread=0.7),
    "three-classes": Clusters(
        "Three round clouds.", tuple([centre] for centre in _arc(1.5, (1 / 12, 13 / 12), 3)), spread=1
    ),
}
