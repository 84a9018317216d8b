"""The diagnosis of a table, which leads with what was measured."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from bvtui.analyses.diagnosis import Diagnosis, floor_text, route_rows
from bvtui.analyses.forecast import TIMES, Forecast
from bvtui.analyses.passages import Passage, as_lines
from bvtui.analyses.remedy import Remedy
from bvtui.analyses.report import columns, paragraphs
from bvtui.analyses.rivals import Rival
from bvtui.analyses.score import Score
from bvtui.analyses.table_words import (
    on_labels,
    on_luck,
    on_more_rows,
    on_the_rest,
    on_the_route,
    opening,
    step_to_take,
)
from bvtui.analyses.verdicts import BEST_OF_FAMILY
from bvtui.core.measures.metrics import metric_for
from bvtui.core.measures.terms import UNSETTLED_MEANS
from bvtui.core.text import Routine, counted, only_if, rounded, with_commas
from bvtui.experiment import Experiment

_SHARE_NAMES = ("variance", "bias that a better model removes", "the rest")
_FILLS, _BAR = "█▒░", 72
_SCREEN = (80, 23)  # the last row is the prompt's
_FEWEST_REMEDIES = 2
_UNSETTLED_IN_BRIEF = "A figure marked ? rests on a few wild fits or rows: do not rely on its size."


@dataclass(frozen=True, repr=False, kw_only=True)
class TableDiagnosis(Diagnosis):
    subject: Experiment
    score: Score
    forecast: Forecast
    rivals: tuple[Rival, ...]  # that it was chosen among
    fairly: Remedy | None  # how picking it does on rows that had no say in the pick

    @property
    def next_step(self) -> str:
        if self.remedies and self.remedies[0].advised:
            return step_to_take(self.remedies[0], self.subject, self.score)
        if self.verdict == "recheck":
            return f"{self.findings.advice}."
        return "nothing tried clearly helps; look for new features."

    @property
    def details(self) -> str:
        """The report in full: with the account of what was read, every remedy, and how the floor was found."""
        return self.as_text(self.passages())

    def passages(self) -> list[Passage]:
        found = self.findings
        account = [*self.read, f"From {found.evidence}; {floor_text(found)}.", *self._comparison()]
        notes = [*found.notes, *only_if(found.best_of_family, BEST_OF_FAMILY)]
        return [*self._report(notes, len(self.remedies), in_full=True), "", *paragraphs(account)]

    def _lines(self) -> list[Passage]:
        """For one screen. Only what needs attention can make it longer."""
        notes, read = ([e for e in each if not isinstance(e, Routine)] for each in (self.findings.notes, self.read))
        ending = paragraphs([*read, "--details says what was read, and how this was judged."])
        for count in range(len(self.remedies), min(_FEWEST_REMEDIES, len(self.remedies)) - 1, -1):
            lines = [*self._report(notes, count), *ending]
            if _height(lines) <= _SCREEN[1]:
                return lines
        return [each for each in lines if each]

    def _report(self, notes: list[str], remedies: int, in_full: bool = False) -> list[Passage]:
        found, score = self.findings, self.score
        shaky = found.unsettled or any(each.unsettled for each in self.remedies[:remedies])
        route = [row if in_full else row[:3] for row in route_rows(found)]
        return [
            *opening(self.subject, score),
            *paragraphs([*on_luck(self.fairly, score, self.subject.points), f"Next: {self.next_step}"]),
            *paragraphs(on_labels(score, self.remedies)),
            "",
            *self._bar(),
            *paragraphs(
                [f"Verdict: {replace(found, close=False, both=False).headline}.", *notes, *on_the_route(found)]
            ),
            *columns(route, left=(0, 1, 2, 3), headed=False),
            "",
            *self._remedies(remedies),
            *paragraphs(
                [
                    *on_more_rows(self.forecast, score, found),
                    *only_if(shaky, UNSETTLED_MEANS if in_full else _UNSETTLED_IN_BRIEF),
                ]
            ),
        ]

    def _bar(self) -> list[Passage]:
        if not (shares := self.findings.shares):
            return []
        loss = metric_for(self.subject.source.loss).spoken
        bar = "".join(fill * cells for fill, cells in zip(_FILLS, shares.out_of(_BAR), strict=True))
        key = "  ".join(map("{} {} {}%".format, _FILLS, _SHARE_NAMES, shares.out_of(100)))
        heading = f"Where the {loss} of {with_commas(sum(shares), self.findings.unsettled)} comes from:"
        return [heading, f"  {bar}", f"  {key}", f"  {on_the_rest(self.findings)}"]

    def _remedies(self, count: int) -> list[Passage]:
        def row(remedy: Remedy) -> list[str]:
            assert remedy.scored
            is_forecast, folds = remedy.extrapolated, counted(remedy.folds or 0, "fold")
            remark = "advised" if remedy.advised else "" if remedy.is_final else f"on {folds}"
            after = f"{'≈' if is_forecast else ''}{self.score.shown(remedy.scored.after, remedy.unsettled)}"
            gain, se = f"{remedy.gain:.0%}".replace("-0%", "0%"), f"{min(remedy.scored.se, 9.99):.0%}"
            return [
                f"{remedy.name}: {remedy.detail}",
                after,
                *((gain, se) if remedy.gain > -1 else ("worse", "")),
                remark,
            ]

        rows, metric = [row(each) for each in self.remedies[:count]], self.score.metric
        return (
            columns([["Remedy", metric.spoken, "way to 1" if metric.rises else "gain", "±", ""], *rows], left=(0, 4))
            if rows
            else []
        )

    def _comparison(self) -> list[str]:
        errors = ", ".join(f"{each.experiment.family.name} {rounded(each.error)}" for each in self.rivals)
        return [f"Best CV error on {each.experiment.points:,} rows: {errors}." for each in self.rivals[:1]]

    def _content(self) -> dict[str, Any]:
        content, score, shares = super()._content(), self.score, self.findings.shares
        for record, remedy in zip(content["remedies"], self.remedies, strict=True):
            record |= {"score": remedy.scored and remedy.scored._asdict(), "folds": remedy.folds}
        scores = {name: getattr(score, name) for name in ("train", "validation", "baseline")}
        content |= {
            "score": {"metric": score.metric.name, **scores, "se": score.se, "label": score.metric.label},
            "labels": score.labels and asdict(score.labels),
            "split": shares and shares._asdict(),
            "learning_curve": [
                {"size": size, "train": score.metric.score(train), "validation": score.metric.score(validation)}
                for size, train, validation, _ in self.forecast.curve(score.metric)
            ],
            "forecast": [
                self.forecast.outlook(times, score.metric)._asdict() for times in TIMES if self.forecast.can_be_made
            ],
        }
        if self.rivals:
            content["families"] = [
                {"family": model.family.name, "capacity": model.capacity, "cv": error, "cv_se": own.se}
                | {"folds": len(own.folds)}
                for model, own, error in self.rivals
            ]
        return content


def _height(passages: list[Passage]) -> int:
    return sum(len(as_lines(each, _SCREEN[0])) for each in passages)
