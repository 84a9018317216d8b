"""The sum by hand, written out step by step."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns
from bvtui.core.measures.hand import Hand


class Working(NamedTuple):
    term: str
    sum: str
    result: str


@dataclass(frozen=True, repr=False)
class Decomposition(Report):
    hand: Hand

    def routes(self, most: int = 8) -> dict[str, list[Working]]:
        """Each route's steps, writing out at most `most` of the predictions."""
        hand, count = self.hand, len(self.hand.predictions)

        def mean_of(values: list[float]) -> str:
            shown = " + ".join(map(_short, values[:most])) + (" + …" if count > most else "")
            return f"({shown.replace('+ -', '− ')}) / {count}"

        misses = [(each - hand.truth) ** 2 for each in hand.predictions]
        noise = _short(hand.noise_variance)
        return {
            "By the three terms": [
                Working("mean", mean_of(list(hand.predictions)), _short(hand.mean)),
                Working(
                    "bias²", f"({_short(hand.mean)} − {_short(hand.truth)})²".replace("− -", "+ "), _short(hand.bias2)
                ),
                Working("variance", mean_of([(p - hand.mean) ** 2 for p in hand.predictions]), _short(hand.variance)),
                Working("noise", "given", noise),
                Working("total", f"{_short(hand.bias2)} + {_short(hand.variance)} + {noise}", _short(hand.total)),
            ],
            "Directly": [
                Working("misses²", mean_of(misses), _short(hand.miss2)),
                Working("total", f"{_short(hand.miss2)} + {noise}", _short(hand.direct)),
            ],
        }

    def _records(self) -> list[dict[str, Any]]:
        names = {"noise": "noise_variance"}
        keys = ("mean", "bias2", "variance", "noise", "total", "direct")
        return [{key: getattr(self.hand, names.get(key, key)) for key in keys}]

    def _content(self) -> dict[str, Any]:
        return {"settings": asdict(self.hand), **self._records()[0]}

    def _lines(self) -> list[Passage]:
        lines: list[Passage] = []
        for title, steps in self.routes().items():
            working = [[f"  {step.term}", step.sum, f"= {step.result}"] for step in steps]
            lines += [title, *columns(working, left=(0, 1, 2), headed=False), ""]
        return lines


def _short(value: float) -> str:
    return f"{value:.6g}"
