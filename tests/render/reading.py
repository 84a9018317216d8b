"""Reading rendered rows back, cell by cell."""


def text(rows):
    return ["".join(part for part, _ in row) for row in rows]


def cells(rows):
    """(row, column, character, ink) of each cell that is not blank."""
    for down, row in enumerate(rows):
        inked = [(char, ink) for part, ink in row for char in part]
        yield from ((down, across, char, ink) for across, (char, ink) in enumerate(inked) if char != " ")


def where(rows, glyph):
    return [(row, column) for row, column, char, _ in cells(rows) if char == glyph]


def dots(rows, ink):
    """The cells that hold braille in this ink."""
    return {(row, column) for row, column, char, its in cells(rows) if its == ink and "⠁" <= char <= "⣿"}


def ink_at(rows, place):
    return next(ink for row, column, _, ink in cells(rows) if (row, column) == place)
