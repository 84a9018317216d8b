"""Digits and letters five rows high, for the back of a room."""

_ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ- "
_SHAPES = (
    "### .#. ### ### #.# ### ### ### ### ### .#. ##. .## ##. ### ### .## #.# ### "
    "..# #.# #.. #.# ##. .#. ##. .#. ##. .## ### #.# #.# #.# #.# #.# ### ... ...",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.. #.# #.. #.. #.. #.# .#. "
    "..# #.# #.. ### #.# #.# #.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..# ... ...",
    "#.# .#. ### ### ### ### ### ..# ### ### ### ##. #.. #.# ##. ##. #.# ### .#. "
    "..# ##. #.. ### #.# #.# ##. #.# ##. .#. .#. #.# #.# ### .#. .#. .#. ### ...",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.# #.# #.. #.# #.. #.. #.# #.# .#. "
    "#.# #.# #.. #.# #.# #.# #.. ### #.# ..# .#. #.# #.# ### #.# .#. #.. ... ...",
    "### ### ### ### ..# ### ### ..# ### ### #.# ##. .## ##. ### #.. .## #.# ### "
    ".#. #.# ### #.# #.# .#. #.. .## #.# ##. .#. ### .#. #.# #.# .#. ### ... ...",
)


def large(text: str, width: int) -> list[str]:
    """No rows if it cannot be drawn, or would not fit."""
    letters = text.upper()
    dot = min(width // (4 * len(letters) - 1), 2)  # in cells
    if not dot or not set(letters) <= set(_ALPHABET):
        return []
    rows = (".".join(row.split()[_ALPHABET.index(letter)] for letter in letters) for row in _SHAPES)
    return [row.replace("#", "█" * dot).replace(".", " " * dot) for row in rows]
