"""The colour of each ink on white paper. Orange, blue and pink stay apart for colour-blind readers."""

from typing import Any, TypeAlias

Style: TypeAlias = dict[str, Any]  # keywords for one of Matplotlib's artists

WHITE, BLACK = "#ffffff", "#1a1a1a"

# For lines and words; and for areas, pale enough for black words to be read on them.
# fmt: off
_COLOURS = {
    "back":        (WHITE,     WHITE),
    "text":        (BLACK,     "#bdbdbd"),
    "strong":      (BLACK,     "#bdbdbd"),
    "dim":         ("#5f5f5f", "#c4c4c4"),
    "faint":       ("#a8a8a8", "#e9e9e9"),
    "accent":      ("#5a3fa6", "#a494dc"),
    "chosen":      ("#5a3fa6", "#ece8f8"),
    "bias":        ("#c85a00", "#f2ab3c"),
    "variance":    ("#0068b0", "#6db9ec"),
    "noise":       ("#ad3f83", "#e8b4d2"),
    "total":       (BLACK,     "#b0b0b0"),
    "train":       ("#00835f", "#6ccbab"),
    "score":       ("#5a3fa6", "#a494dc"),
    "second":      ("#4a4a4a", "#b0b0b0"),
    "good":        ("#1d7a34", "#7fca8c"),
    "warn":        ("#b8322f", "#f0a09a"),
    "dart":        ("#12459c", "#6db9ec"),
    "spread":      ("#0068b0", "#8fc4ec"),
    "wide spread": ("#0068b0", "#d5e8f8"),
    "noise shade": ("#ad3f83", "#efc6de"),
    "truth shade": ("#5f5f5f", "#cfcfcf"),
    "band":        ("#5a3fa6", "#dcd6f2"),
    "track":       ("#5f5f5f", "#e6e6e6"),
    "ring":        ("#a8a8a8", "#e6e4df"),
    "other ring":  ("#a8a8a8", "#f8f7f4"),
    "bullseye":    ("#b8322f", "#ee8f88"),
    "faint bias":    ("#c85a00", "#fdeed3"),
    "bias shade":    ("#c85a00", "#f8cf8a"),
    "helpful shade": ("#1d7a34", "#c8e9cd"),
    "class 1":       ("#7a5c00", "#f7efc9"),
    "class 2":       ("#8e2a8c", "#f3dff3"),
    "class 3":       ("#1d7a34", "#dcf1df"),
    "class 4":       ("#b8322f", "#fadfdc"),
    "class 5":       ("#4a4a4a", "#e6e6e6"),
    "class 6":       ("#00737a", "#d5f1f2"),
}
# fmt: on
_COLOURS |= {f"{ink} shade": colours for ink, colours in _COLOURS.items() if ink.startswith("class")}


def stroke(ink: str) -> str:
    return _COLOURS[ink][0]


def fill(ink: str) -> str:
    return _COLOURS[ink][1]
