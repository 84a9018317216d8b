"""Lanes: named rows of bars and tokens along an x axis, as thick as there is room for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from rich.cells import cell_len

from bvtui.core.stacks import Array
from bvtui.figures.marks import Bar, Figure, Histogram, Lane, Rule, Token
from bvtui.figures.scales import Scale, Stops
from bvtui.render.areas import SLICES, fill, hatch, ink_on
from bvtui.render.colours import SHADES
from bvtui.render.grid import NUMBER_OF, Grid
from bvtui.render.look import Look
from bvtui.render.text import Row, first_phrases, fitted, padded, two_lines

_WIDEST_PITCH = 8  # rows from one lane to the next


def pitch_of(figure: Figure, height: int) -> int:
    """The rows that each lane takes. One row is kept for whatever is written under them."""
    return min(max((height - 1) // max(len(figure.lanes), 1), 1), _WIDEST_PITCH)


def lane_names(figure: Figure, width: int, height: int) -> list[Row]:
    """The margin on the left, all of one width. A detail goes under its name, or else beside it if there is room."""
    lanes, pitch = figure.lanes, pitch_of(figure, height)
    names, details = (max((cell_len(getattr(lane, part)) for lane in lanes), default=0) for part in ("label", "detail"))
    is_beside = pitch == 1 and details and names + details < width * 0.45
    margin = names + 1 + details if is_beside else max(names, details if pitch > 1 else 0)
    margin = min(margin, width * 2 // 5 if details and pitch > 1 else width // 2)
    rows: list[Row] = [[] for _ in range(pitch * len(lanes))]
    for i, lane in enumerate(lanes):
        row = i * pitch + _middle(pitch)
        rows[row] = [(fitted(lane.label, margin).rstrip(), lane.ink)]
        if is_beside:
            rows[row] = [*padded(rows[row], names + 1), (lane.detail, "dim")]
        elif pitch > 1 and len(lines := two_lines(lane.label, margin)) == 2:
            rows[row : row + 2] = [[(line, lane.ink)] for line in lines]
        elif pitch > 1:
            rows[row + 1] = [(first_phrases(lane.detail, margin), "dim")]
    return [padded(row, margin + bool(margin)) for row in (*rows, [])]


def has_names_above(figure: Figure, width: int, height: int) -> bool:
    """Whether they would take too much of the width beside the lanes, and there are rows to spare."""
    longest = max((cell_len(text) for lane in figure.lanes for text in (lane.label, lane.detail)), default=0)
    return pitch_of(figure, height) > 1 and longest > width / 3


def with_names_above(figure: Figure, drawn: list[Row], width: int, height: int) -> list[Row]:
    """Each name takes the place of the row that parts its lane from the one before."""
    pitch, rows = pitch_of(figure, height), []
    for i, lane in enumerate(figure.lanes):
        detail = first_phrases(f": {lane.detail.strip()}" if lane.detail else "", max(width - cell_len(lane.label), 0))
        rows += [[(lane.label, lane.ink), (detail, "dim")], *drawn[i * pitch : (i + 1) * pitch - 1]]
        if pitch > 2:
            rows[-1] = []
    return [*rows, drawn[-1]]


def _middle(pitch: int) -> int:
    """The row of a lane that its words go in."""
    return max(pitch - 2, 0) // 2


def draw_lanes(figure: Figure, width: int, height: int, look: Look) -> list[Row]:
    """Without their names."""
    lanes, pitch = [_placeable(lane) for lane in figure.lanes], pitch_of(figure, height)
    notes = max((len(lane.note) for lane in lanes), default=0)
    track = _Track(figure.x, _room(figure, width - notes - bool(notes)), pitch)
    grid = Grid(max(width, track.room), pitch * len(lanes) + 1)
    _write_under(grid, track, figure)
    if lanes:
        fill(grid, np.concatenate([track.slices(lane) for lane in lanes]), 0, look.is_patterned)
    for i, lane in enumerate(lanes):
        row = i * pitch + _middle(pitch)
        for item in lane.items:
            if isinstance(item, Bar):
                _finish_bar(grid, track, i * pitch, item, look)
        _draw_tokens(grid, row, lane, lambda x: min(track.edge(x), track.room - 1))
        grid.write(row, min(track.room + 1, width - notes), lane.note, "text")
    for rule in (mark for mark in figure.marks if isinstance(mark, Rule) and _has_a_place(mark)):
        column = min(track.edge(rule.x), grid.width - 1)
        is_free = ~grid.written[:-1, column] & (grid.inks[:-1, column] == 0) & (grid.backs[:-1, column] == 0)
        grid.paint((np.flatnonzero(is_free), column), "▏", rule.ink)
    if pitch > 1 and not look.is_patterned:
        _shade_tracks(grid, track)
    return grid.rows()


def _shade_tracks(grid: Grid, track: "_Track") -> None:
    """Faintly, to lead the eye from a name to its bar."""
    backs = grid.backs[:-1, : track.room]
    is_in_a_track = np.arange(len(backs))[:, None] % track.pitch < track.thickness
    backs[is_in_a_track & (backs == 0)] = NUMBER_OF["other ring"]


def _has_a_place(mark: Bar | Token | Histogram | Rule) -> bool:
    return not np.isnan((mark.start, mark.end) if isinstance(mark, Bar) else mark.x).any()


def _placeable(lane: Lane) -> Lane:
    return replace(lane, items=tuple(filter(_has_a_place, lane.items)))


def draw_under_chart(lanes: Sequence[Lane], width: int, column_of: Callable[[float], int]) -> list[Row]:
    grid = Grid(width, len(lanes))
    for row, lane in enumerate(lanes):
        _draw_tokens(grid, row, lane, column_of)
    return grid.rows()


@dataclass(frozen=True)
class _Track:
    x: Scale | Stops
    room: int  # columns
    pitch: int

    def edge(self, value: float) -> int:
        """A boundary between columns, which leaves over at most three quarters of one; for a stop, its first column."""
        if isinstance(self.x, Stops):
            return round(float(self.x.share(value)) * (self.room - self.stop_width))
        from_zero = self.place(value) - self.place(0)
        return round(self.place(0) + math.copysign(int(abs(from_zero) + 0.25), from_zero))

    def place(self, value: float) -> float:
        """In columns, with zero on a boundary, so that equal bars are drawn equal."""
        zero, here = (min(max(share, 0), 1) * self.room for share in self.x.share([0, value]).tolist())
        return float(min(max(round(zero) + here - zero, 0), self.room))

    @property
    def stop_width(self) -> int:
        return max(self.room // len(self.x.values), 1) if isinstance(self.x, Stops) else 1

    @property
    def thickness(self) -> int:
        """Of a bar, in rows. The rest of a lane parts it from the next."""
        return max(self.pitch - 1, 1)

    def slices(self, lane: Lane) -> Array:
        slices = np.zeros((self.pitch * SLICES, self.room), dtype=np.uint8)
        top, bottom = (1 if self.pitch == 1 else 0), self.thickness * SLICES
        for item in lane.items:
            if isinstance(item, Bar):
                left, right = sorted((self.edge(item.start), self.edge(item.end)))
                is_on_another = slices[top, left : left + 2].all()  # where it could not be drawn as part of a cell
                slices[top:bottom, left : max(right, left + is_on_another)] = NUMBER_OF[item.ink]
            elif isinstance(item, Histogram):
                for x, share in zip(item.x, item.heights, strict=True):
                    tall = max(round(share * (bottom - 1)), 1)
                    columns = slice(self.edge(x), self.edge(x) + self.stop_width)
                    slices[bottom - tall : bottom, columns] = NUMBER_OF[item.ink if share else "track"]
        return slices


def _room(figure: Figure, width: int) -> int:
    """Whole units, such as stops or the points in a fold, each get the same number of columns."""
    units = len(figure.x.values) if isinstance(figure.x, Stops) else figure.x.high - figure.x.low
    is_counted = (
        isinstance(units, int) and 0 < units <= width and (isinstance(figure.x, Stops) or width % units < width / 4)
    )
    return max(width - width % int(units) if is_counted else width, 1)


def _finish_bar(grid: Grid, track: _Track, top: int, bar: Bar, look: Look) -> None:
    """Its last part of a cell, its stripes, an arrow if it runs off the end, and its label."""
    left, right = sorted((track.edge(bar.start), track.edge(bar.end)))
    rows, on_it = slice(top, top + track.thickness), ink_on(bar.ink, look.is_patterned)
    if bar.unsettled:
        cells = np.zeros(grid.chars.shape, dtype=bool)
        cells[rows, left:right] = True
        hatch(grid, cells, 0, on_it)
    if not -1e-9 <= (reach := track.x.share(bar.end)) <= 1 + 1e-9:
        grid.write(top + _middle(track.pitch), right - 1 if reach > 1 else left, "▶" if reach > 1 else "◀", on_it)
    is_rightwards = bar.end >= bar.start
    column = right if is_rightwards else left - 1
    left_over = abs(track.place(bar.end) - track.place(bar.start)) - (right - left)
    if left_over > 0.25 and 0 <= column < track.room and not grid.inks[rows, column].any():
        grid.paint((np.arange(grid.height)[rows], column), "▌" if is_rightwards else "▐", bar.ink)
        left, right = min(left, column), max(right, column + 1)
    _label_bar(grid, track, top, bar, (left, right), on_it)


_BOXES = 0x2500  # characters from here on draw lines and blocks


def _label_bar(grid: Grid, track: _Track, top: int, bar: Bar, extent: tuple[int, int], on_it: str) -> None:
    """Past its end, or inside it, or behind its start, or under it: the first of those that has room."""
    (left, right), row, length = extent, top + _middle(track.pitch), len(bar.label)
    after, before = min(right + 1, max(track.room - length, right)), max(left - 1 - length, min(0, left - length))
    past, behind = (after, before) if bar.end >= bar.start else (before, after)

    def is_free(column: int) -> bool:
        return 0 <= column <= track.room - length and not grid.inks[row, column : column + length].any()

    if is_free(past):
        grid.write(row, past, bar.label, SHADES.get(bar.ink, bar.ink))
    elif length + 2 <= right - left:
        grid.write(row, (left + right - length) // 2, bar.label, on_it)
    elif is_free(behind):
        grid.write(row, behind, bar.label, SHADES.get(bar.ink, bar.ink))
    elif track.pitch > 1:
        under = top + track.thickness
        taken = np.flatnonzero(grid.written[under] & (grid.chars[under] > ord(" ")) & (grid.chars[under] < _BOXES))
        column = max(min((left + right - length) // 2, grid.width - length), taken[-1] + 2 if len(taken) else 0)
        if column + length <= grid.width:  # after any other bar's label
            grid.write(under, column, bar.label, SHADES.get(bar.ink, bar.ink))


def _draw_tokens(grid: Grid, row: int, lane: Lane, column_of: Callable[[float], int]) -> None:
    for token in (item for item in lane.items if isinstance(item, Token)):
        for column in map(column_of, token.x):
            if column + len(token.label) + 2 <= grid.width or column < grid.width / 2 or not token.label:
                grid.write(row, column, f"{token.glyph} {token.label}".rstrip(), token.ink)
            else:
                grid.write(row, column - len(token.label) - 1, f"{token.label} {token.glyph}", token.ink)


def _write_under(grid: Grid, track: _Track, figure: Figure) -> None:
    """The stops, or the names of the rules, or else what the axis means."""
    row = grid.height - 1
    rules = (mark for mark in figure.marks if isinstance(mark, Rule) and _has_a_place(mark))
    named = sorted((rule for rule in rules if rule.label), key=lambda rule: rule.x)
    if isinstance(figure.x, Stops):
        span = track.room - track.stop_width
        for share, label in figure.x.ticks(span + 1):
            column = round(share * span) + (track.stop_width - len(label) + 1) // 2
            grid.write(row, min(max(column, 0), grid.width - len(label)), label, "dim")
    elif named:
        free_from = 0
        for rule in named:
            ends_at_its_rule = rule is not named[-1]
            column = track.edge(rule.x) - (len(rule.label) - 1 if ends_at_its_rule else 0)
            column = max(min(column, grid.width - len(rule.label)), free_from)
            grid.write(row, column, rule.label, rule.ink)
            free_from = column + len(rule.label) + 1
    elif len(figure.x_label) <= grid.width:
        grid.write(row, max((track.room - len(figure.x_label)) // 2, 0), figure.x_label, "dim")
