"""Two numbers from someone's own run, in whatever metric they came."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bvtui.core.measures import flowchart
from bvtui.core.settings.kinds import Choice, Number
from bvtui.core.settings.record import Record, checked, setting


class Conversion(NamedTuple):
    """Between a score in some metric and the loss that the flowchart reads."""

    to_loss: Callable[[float], float]
    from_loss: Callable[[float], float]
    allowed: Number
    loss: str  # what the flowchart is walked on
    spoken: str
    rate: bool = False


CONVERSIONS = {
    "mse": Conversion(lambda s: s, lambda s: s, Number(0), "mse", "squared error"),
    "rmse": Conversion(lambda s: s**2, lambda s: s**0.5, Number(0), "rmse²", "RMSE"),
    "r2": Conversion(lambda s: 1 - s, lambda s: 1 - s, Number(-1e9, 1), "1 − R²", "R²"),
    "error": Conversion(lambda s: s, lambda s: s, Number(0, 1), "error rate", "error rate", rate=True),
    "accuracy": Conversion(lambda s: 1 - s, lambda s: 1 - s, Number(0, 1), "1 − accuracy", "accuracy", rate=True),
}


@dataclass(frozen=True)
class Scores(Record):
    train: float = setting(0.3, Number(), "Your run", "Your model's score on the rows it was trained on.")
    validation: float = setting(0.43, Number(), "Your run", "Its score on held-out rows.")
    floor: float | None = setting(
        None, Number(), "Your run", "The best score possible, in the same metric.", unset="unknown"
    )
    metric: str = setting(
        "mse", Choice(tuple(CONVERSIONS)), "Your run", "What the scores measure. Error rate and accuracy are rough."
    )
    validation_size: int | None = setting(
        None,
        Number(1, 10**12, whole=True, stops=(20, 50, 100, 200, 500, 1_000, 10_000)),
        "Your run",
        "Rows held out. It says how much of a difference is chance.",
        label="rows",
        unset="unknown",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("train", "validation", "floor"):
            if (score := getattr(self, name)) is not None:
                checked(f"{name} (as {self.metric})", CONVERSIONS[self.metric].allowed, score)

    def walk(self, shift: float = 0) -> flowchart.Walk:
        """Walk the chart, with validation error moved by `shift` standard errors."""
        metric = CONVERSIONS[self.metric]
        train, validation = metric.to_loss(self.train), metric.to_loss(self.validation)
        floor = None if self.floor is None else metric.to_loss(self.floor)
        if not (rows := self.validation_size):
            return flowchart.walk(train, validation, floor)
        t, v, f = (flowchart.chance_margin(each, rows, metric.rate) for each in (train, validation, floor or 0))
        return flowchart.walk(train, max(validation + shift * v / 3, 0), floor, margins=(t, f))
