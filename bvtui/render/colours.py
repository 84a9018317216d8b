"""The colour of each ink, in each theme."""

THEMES = ("dark", "light", "contrast")

# From the 256-colour palette, since SSH drops COLORTERM; then the same for 16 colours, where a dark and a
# light column are all there is. Orange, blue and pink stay apart for colour-blind readers.
# fmt: off
_COLOURS = {
    #            dark light contrast   16 dark, light
    "back":     (234, 231,  16,        0, 15),
    "text":     (253, 235, 231,        7,  0),
    "strong":   (231,  16, 231,       15,  0),
    "dim":      (246, 242, 252,        7,  8),
    "faint":    (240, 249, 246,        8,  7),
    "accent":   (116,  30, 123,       14,  4),
    "bias":     (214, 166, 220,       11,  1),
    "variance": ( 75,  26,  81,       12,  4),
    "noise":    (175, 126, 213,       13,  5),
    "total":    (231,  16, 231,       15,  0),
    "train":    ( 72,  29, 120,        2,  2),
    "fits":     ( 61, 110,  69,        6,  6),
    "first":    (186, 136, 229,        3,  3),
    "second":   (141,  92, 183,        5,  5),
    "good":     (114,  28, 120,       10,  2),
    "warn":     (210, 160, 217,        9,  1),
    "chosen":   (116,  30, 123,       14,  4),
}
# fmt: on
INKS = tuple(_COLOURS)


def colour_of(ink: str, theme: str, has_only_16: bool) -> int:
    *by_theme, dark_of_16, light_of_16 = _COLOURS[ink]
    if has_only_16:
        return light_of_16 if theme == "light" else dark_of_16
    return by_theme[THEMES.index(theme)]
