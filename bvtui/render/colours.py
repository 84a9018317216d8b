"""The colour of each ink, in each theme, and what stands in for it where there is no colour."""

THEMES = ("dark", "light", "contrast")

# From the 256-colour palette, since SSH drops COLORTERM; then the same for 16 colours, where a dark and a
# light column are all there is. Orange, blue and pink stay apart for colour-blind readers.
# fmt: off
_COLOURS = {
    #               dark light contrast   16 dark, light
    "back":        (234, 231,  16,        0, 15),
    "text":        (253, 235, 231,        7,  0),
    "strong":      (231,  16, 231,       15,  0),
    "dim":         (246, 242, 252,        7,  8),
    "faint":       (240, 249, 246,        8,  7),
    "accent":      (116,  30, 123,       14,  4),
    "bias":        (214, 166, 220,       11,  1),
    "variance":    ( 75,  26,  81,       12,  4),
    "noise":       (175, 126, 213,       13,  5),
    "total":       (231,  16, 231,       15,  0),
    "train":       ( 78,  29, 120,        2,  2),
    "score":       (227,  94, 229,        3,  3),
    "second":      (177,  92, 183,        5,  5),
    "good":        (114,  28, 120,       10,  2),
    "warn":        (210, 160, 217,        9,  1),
    "chosen":      (116,  30, 123,       14,  4),
    "dart":        (123,  20, 123,       14,  4),
    "class 1":     (228,  94, 229,       11,  3),
    "class 2":     (219,  90, 219,       13,  5),
    "class 3":     (120,  22, 157,       10,  2),
    "class 4":     (217, 124, 217,        9,  1),
    "class 5":     (253, 236, 231,        7,  0),
    "class 6":     (159,  23, 159,       14,  6),
    # Shades: dark enough, or pale enough, for any line to show on them.
    "spread":      ( 32, 111,  32,       12,  4),
    "wide spread": ( 24, 153,  25,        4,  6),
    "noise shade": ( 53, 225,  53,        5,  5),
    "truth shade": (241, 250, 243,        8,  7),
    "band":        ( 58, 187,  58,        3,  3),
    "track":       (238, 253, 239,        8,  7),
    "ring":        (239, 251, 240,        8,  7),
    "other ring":  (236, 255, 235,        0, 15),
    "bullseye":    (124, 210, 124,        1,  1),
    "faint bias":    ( 58, 230,  58,      3,  3),
    "bias shade":    (130, 222, 130,      3,  1),
    "helpful shade": ( 22, 157,  22,      2,  2),
    "class 1 shade": ( 58, 230,  58,      3,  3),
    "class 2 shade": ( 53, 225,  53,      5,  5),
    "class 3 shade": ( 22, 194,  22,      2,  2),
    "class 4 shade": ( 52, 224,  52,      1,  1),
    "class 5 shade": (238, 253, 239,      8,  7),
    "class 6 shade": ( 23, 195,  23,      6,  6),
}
# fmt: on
INKS = tuple(_COLOURS)
# Each shade, with the ink of its pattern and of words on it. On any other fill, words take the background's colour.
SHADES = {"spread": "dart", "wide spread": "variance", "noise shade": "noise", "band": "score", "track": "dim"}
SHADES |= {"truth shade": "text", "ring": "dim", "other ring": "dim", "bullseye": "warn"}
SHADES |= {"faint bias": "bias", "bias shade": "bias", "helpful shade": "good"}
SHADES |= {f"class {number} shade": f"class {number}" for number in range(1, 7)}
_PATTERNS = {
    "variance": "▒",
    "noise": "═",
    "spread": "▓",
    "wide spread": "▒",
    "bullseye": "▒",
    "other ring": " ",
    "dim": "▒",
    "bias shade": "▓",
    "helpful shade": "+",
    **{f"class {number} shade": pattern for number, pattern in enumerate("·'-,\"~", 1)},
}


def colour_of(ink: str, theme: str, has_only_16: bool) -> int:
    *by_theme, dark_of_16, light_of_16 = _COLOURS[ink]
    if has_only_16:
        return light_of_16 if theme == "light" else dark_of_16
    return by_theme[THEMES.index(theme)]


def pattern_of(ink: str) -> str:
    """What fills an area where a colour cannot."""
    return _PATTERNS.get(ink, "░" if ink in SHADES else "█")
