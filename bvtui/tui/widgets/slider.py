"""A setting as one row of text: its label, and then its value, on a slider if it has stops."""

from typing import NamedTuple

from rich.cells import cell_len

from bvtui.core.settings.kinds import Choice, Number, Switch, Words
from bvtui.render.text import Row
from bvtui.tui.fields import Field

LABEL_WIDTH = 10
_VALUE_WIDTH, _SHORTEST_TRACK = 5, 3


class Slider(NamedTuple):
    stops: tuple[float, ...]
    track: int  # its length in cells
    text: str

    @classmethod
    def of(cls, field: Field, width: int) -> "Slider | None":
        kind, text = field.kind, field.text.replace("unlimited", "max")
        has_stops = isinstance(kind, Number) and len(kind.stops) > 1
        if not has_stops or field.value is None or field.why_unused or field.is_hidden:
            return None
        assert isinstance(kind, Number)
        track = width - LABEL_WIDTH - 2 - max(cell_len(text), _VALUE_WIDTH)
        return cls(kind.stops, track, text) if track >= _SHORTEST_TRACK else None

    def knob_at(self, value: float) -> int:
        stops = self.stops
        nearest = stops.index(value) if value in stops else stops.index(min(stops, key=lambda stop: abs(stop - value)))
        return round(nearest / (len(stops) - 1) * (self.track - 1))

    def stop_at(self, column: int) -> float | None:
        """For a click so far along the row."""
        cell = column - LABEL_WIDTH - 1
        return self.stops[round(cell / (self.track - 1) * (len(self.stops) - 1))] if 0 <= cell < self.track else None


def cycles(field: Field) -> bool:
    """Whether stepping goes round a list of words."""
    kind = field.kind
    return isinstance(kind, Choice | Switch) or (isinstance(kind, Words) and bool(kind.suggestions))


def field_row(field: Field, width: int, chosen: bool, has_keys: bool) -> Row:
    room = width - LABEL_WIDTH - 1
    label_ink, value_ink = ("faint", "faint") if field.why_unused else ("dim", "strong" if chosen else "text")
    body: Row = [(field.text, value_ink)]
    if slider := Slider.of(field, width):
        knob = slider.knob_at(field.value)
        filled, rest = "━" * knob + "●", "─" * (slider.track - knob - 1)
        body = [
            (filled, "accent" if chosen else "dim"),
            (rest, "faint"),
            (slider.text.rjust(room - slider.track), value_ink),
        ]
    elif chosen and cycles(field) and not field.why_unused and cell_len(field.text) + 2 <= room:
        body.append((" ▸", "accent"))
    # A long value takes the spaces after its label before it is cut.
    label = field.label if len(field.label) <= LABEL_WIDTH else f"{field.label[: LABEL_WIDTH - 1]}…"
    padding = min(LABEL_WIDTH, width - 1 - sum(cell_len(text) for text, _ in body)) - cell_len(label)
    return [(label, "chosen" if chosen and has_keys else label_ink), (" " * (max(padding, 0) + 1), "text"), *body]
