"""The whole diagnosis: the verdict, the measured remedies and the next step."""

from dataclasses import asdict, dataclass
from typing import Any

from bvtui.analyses.findings import Findings, from_scores
from bvtui.analyses.passages import Passage
from bvtui.analyses.remedy import Remedy
from bvtui.analyses.report import Report, columns, paragraphs
from bvtui.analyses.verdicts import BEST_OF_FAMILY
from bvtui.core.measures import flowchart
from bvtui.core.measures.scores import CONVERSIONS, Scores
from bvtui.core.measures.terms import LABELS, UNSETTLED_MEANS
from bvtui.core.settings.record import plain_value
from bvtui.core.text import only_if, rounded, signed
from bvtui.experiment import Experiment

_REMEDY_KEYS = ("name", "detail", "before", "after", "change", "se", "advised", "extrapolated", "unsettled")


@dataclass(frozen=True, repr=False)
class Diagnosis(Report):
    subject: Experiment | Scores
    findings: Findings
    remedies: tuple[Remedy, ...] = ()

    @property
    def experiment(self) -> Experiment | None:
        return self.subject if isinstance(self.subject, Experiment) else None

    @property
    def verdict(self) -> str:
        return self.findings.verdict

    @property
    def next_step(self) -> str:
        if self.remedies and (best := self.remedies[0]).advised:
            how = "by extrapolation" if best.extrapolated else "measured"
            errors = f"{rounded(best.before, best.unsettled)} to {rounded(best.after)}"
            return f"{best.name} ({best.detail}) takes the error from {errors}, {how}."
        if self.verdict == "floor" and self.findings.floor and self.findings.floor.caveat:
            return "tuning these models gains nothing; try new features, or a very different kind of model."
        if not self.experiment or self.verdict in ("recheck", "floor"):
            return f"{self.findings.advice}."
        return "no remedy tried clearly helps; look for new features, and re-check the floor and the split."

    def _content(self) -> dict[str, Any]:
        found, content = self.findings, self._numbers()
        if found.truth:
            content["truth"] = {
                name: getattr(found.truth, name) for name in (*found.truth.parts, "unsettled", "true_state")
            }
        return content | {
            "verdict": found.verdict,
            "too_close": found.close,
            "both_large": found.both,
            "best_of_family": found.best_of_family,
            "unsettled": found.unsettled,
            "evidence": found.evidence,
            "route": [
                {"question": a.question, "answer": a.yes, "numbers": a.numbers, "limit": a.limit}
                for a in found.walk.route
            ],
            "remedies": [_remedy_record(each) for each in self.remedies],
            "notes": found.notes,
            "next": self.next_step,
        }

    def _numbers(self) -> dict[str, Any]:
        found, walk, subject = self.findings, self.findings.walk, self.subject
        if isinstance(subject, Scores):
            cuts = map(CONVERSIONS[subject.metric].from_loss, flowchart.cut_points(walk.train, walk.validation))
            return {
                "settings": asdict(subject),
                "train": subject.train,
                "validation": subject.validation,
                "floor": subject.floor,
                "cut_points": dict(zip(("bias", "variance"), cuts, strict=True)),
            }
        return {
            "settings": subject.reproduction(),
            "train": walk.train,
            "validation": walk.validation,
            "floor": walk.floor,
            "floor_estimate": found.floor and asdict(found.floor),
            "error_rate": found.error_rate,
            "read": self.read,
        }

    def _records(self) -> list[dict[str, Any]]:
        content = self._content()
        summary = {name: content[name] for name in ("train", "validation", "floor", "verdict", "too_close")}
        return [summary | {key: remedy[key] for key in _REMEDY_KEYS} for remedy in content["remedies"]] or [summary]

    def _lines(self) -> list[Passage]:
        found, walk = self.findings, self.findings.walk
        lines = paragraphs(self.read)
        if self.experiment:
            lines.append(f"{self.experiment.model_label}, from {found.evidence}")
        errors = f"training {rounded(walk.train)}, validation {rounded(walk.validation, found.unsettled)}"
        lines += paragraphs([f"{errors}, {floor_text(found)}"])
        lines += columns(route_rows(found), left=(0, 1, 2, 3), headed=False)
        lines += ["", *paragraphs([f"Verdict: {found.headline}", *in_words(found)])]
        if self.remedies:
            table = [["remedy", "", "change", "± se", ""], *map(_remedy_row, self.remedies)]
            lines += ["", *columns(table, left=(0, 1, 4))]
        shaky = found.unsettled or any(each.unsettled for each in self.remedies)
        return [*lines, "", *paragraphs([*only_if(shaky, UNSETTLED_MEANS), f"Next: {self.next_step}"])]


def route_rows(found: Findings) -> list[list[str]]:
    return [
        [f"  {a.question}", "yes" if a.yes else "no", a.numbers, a.limit and f"({a.limit})"] for a in found.walk.route
    ]


def _remedy_record(remedy: Remedy) -> dict[str, Any]:
    changed = remedy.applied.settings.changed() if remedy.applied else None
    settings = None if changed is None else {name: plain_value(value) for name, value in changed.items()}
    return {name: getattr(remedy, name) for name in _REMEDY_KEYS} | {"settings": settings}


def _remedy_row(remedy: Remedy) -> list[str]:
    remarks = [*only_if(remedy.advised, "advised"), *only_if(remedy.extrapolated, "extrapolation")]
    return [remedy.name, remedy.detail, signed(remedy.change, remedy.unsettled), rounded(remedy.se), ", ".join(remarks)]


def floor_text(found: Findings) -> str:
    if not (floor := found.floor):
        return "floor unknown"
    if not floor.estimated:
        return f"floor {rounded(floor.value)} ({floor.method})"
    return f"floor {rounded(floor.low)} to {rounded(floor.high)}, taken as {rounded(floor.value)} ({floor.method})"


def in_words(found: Findings) -> list[str]:
    """All that is to be said under the verdict."""
    said = [*found.notes, *only_if(found.best_of_family, BEST_OF_FAMILY)]
    if not (truth := found.truth):
        return said
    terms = (f"{LABELS.get(name, name)} {rounded(truth.of(name), name in truth.unsettled)}" for name in truth.parts)
    return [f"True terms: {', '.join(terms)}.", *said]


def of_scores(own: Scores) -> Diagnosis:
    return Diagnosis(own, from_scores(own))
