"""The whole diagnosis: the verdict, the measured remedies and the next step."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from bvtui.analysis import validation
from bvtui.analysis.lab import Lab
from bvtui.analysis.plan import plain_value, plan
from bvtui.analysis.reading import Reading, from_scores, reading
from bvtui.analysis.remedies import Contender, Remedies, Remedy, compare_families, remedies
from bvtui.analysis.report import Report, columns, paragraphs
from bvtui.analysis.sweeps import along_capacity
from bvtui.core import flowchart
from bvtui.core.jobs import Job, stage
from bvtui.core.scores import METRICS, Scores
from bvtui.core.settings import Settings
from bvtui.core.terms import LABELS, UNSETTLED_MEANS
from bvtui.core.text import figure, signed


@dataclass(frozen=True, repr=False)
class Diagnosis(Report):
    source: Settings | Scores
    reading: Reading
    remedies: tuple[Remedy, ...] = ()
    contenders: tuple[Contender, ...] = ()

    @property
    def read(self) -> tuple[str, ...]:
        return plan(self.source).notes if isinstance(self.source, Settings) else ()

    @property
    def verdict(self) -> str:
        return self.reading.verdict

    @property
    def next_step(self) -> str:
        if not (self.remedies and (best := self.remedies[0]).advised):
            if self.verdict == "floor" and self.reading.floor and self.reading.floor.caveat:
                return "tuning these models gains nothing; try new features, or a very different kind of model."
            if isinstance(self.source, Scores) or self.verdict in ("recheck", "floor"):
                return f"{self.reading.advice}."
            return "no remedy tried clearly helps; look for new features, and re-check the floor and the split."
        how = "by extrapolation" if best.extrapolated else "measured"
        errors = f"{figure(best.before, best.unsettled)} to {figure(best.after)}"
        return f"{best.name} ({best.detail}) takes the error from {errors}, {how}."

    def _content(self) -> dict[str, Any]:
        found, walk, source = self.reading, self.reading.walk, self.source
        content: dict[str, Any]
        if isinstance(source, Scores):
            content = {"settings": asdict(source), "train": source.train, "validation": source.validation}
            cuts = map(METRICS[source.metric].from_loss, flowchart.cut_points(walk.train, walk.validation))
            content |= {"floor": source.floor, "cut_points": dict(zip(("bias", "variance"), cuts, strict=True))}
        else:
            content = {"settings": plan(source).reproduction(), "train": walk.train, "validation": walk.validation}
            content |= {"floor": walk.floor, "floor_estimate": found.floor and asdict(found.floor)}
            content |= {"error_rate": found.error_rate, "read": self.read}
        if found.truth:
            names = (*found.truth.parts, "unsettled", "true_state")
            content["truth"] = {name: getattr(found.truth, name) for name in names}
        if self.contenders:
            content["families"] = [
                {
                    "family": each.settings.family,
                    "capacity": each.score.value,
                    "cv": each.score.total,
                    "cv_se": each.score.se,
                }
                for each in self.contenders
            ]
        return content | {
            "verdict": found.verdict,
            "too_close": found.close,
            "both_large": found.both,
            "best_of_family": found.best_of_family,
            "unsettled": found.unsettled,
            "evidence": found.evidence,
            "route": [{"question": a.question, "answer": a.yes, "numbers": a.numbers} for a in walk.route],
            "remedies": [self._remedy(each) for each in self.remedies],
            "notes": found.notes,
            "next": self.next_step,
        }

    def _remedy(self, remedy: Remedy) -> dict[str, Any]:
        names = ("name", "detail", "before", "after", "change", "se", "advised", "extrapolated", "unsettled")
        applied = remedy.settings and {name: plain_value(value) for name, value in remedy.settings.changed().items()}
        return {name: getattr(remedy, name) for name in names} | {"settings": applied}

    def _records(self) -> list[dict[str, Any]]:
        content = self._content()
        summary = {name: content[name] for name in ("train", "validation", "floor", "verdict", "too_close")}
        rows = [{k: v for k, v in remedy.items() if k != "settings"} for remedy in content["remedies"]]
        return [summary | row for row in rows or [{}]]

    def _lines(self) -> list[str]:
        found, walk = self.reading, self.reading.walk
        lines: list[str] = []
        if isinstance(self.source, Settings):
            lines += paragraphs([*self.read, *self._comparison()])
            lines.append(f"{plan(self.source).model}, from {found.evidence}")
        rate = "" if found.error_rate is None else f" (Brier score; error rate {found.error_rate:.1%})"
        errors = f"training T {figure(walk.train)}, validation V {figure(walk.validation, found.unsettled)}{rate}"
        lines += paragraphs([f"{errors}, {floor_text(found)}"])
        route = [[f"  {a.question}", "yes" if a.yes else "no", a.numbers] for a in walk.route]
        lines += [*columns(route, left=(0, 1, 2)), "", f"Verdict: {found.headline}"]
        lines += paragraphs([*true_terms(found), *found.notes, *[BEST_OF_FAMILY] * found.best_of_family])
        if self.remedies:
            table = [["remedy", "", "change", "± se", ""]]
            table += [[r.name, r.detail, signed(r.change, r.unsettled), figure(r.se), remark(r)] for r in self.remedies]
            lines += ["", *columns(table, left=(0, 1, 4))]
        shaky = found.unsettled or any(each.unsettled for each in self.remedies)
        return [*lines, "", *paragraphs([*[UNSETTLED_MEANS] * shaky, f"Next: {self.next_step}"])]

    def _comparison(self) -> list[str]:
        if not self.contenders:
            return []
        scores = (f"{each.settings.family} {figure(each.score.total)}" for each in self.contenders)
        return [f"Best CV error on {plan(self.contenders[0].settings).points:,} rows: {', '.join(scores)}."]


BEST_OF_FAMILY = "This is already the best of its family."


def remark(remedy: Remedy) -> str:
    return ", ".join([*["advised"] * remedy.advised, *["extrapolation"] * remedy.extrapolated])


def floor_text(found: Reading) -> str:
    if not (floor := found.floor):
        return "floor unknown"
    if not floor.estimated:
        return f"floor F {figure(floor.value)} ({floor.method})"
    return f"floor F {figure(floor.low)} to {figure(floor.high)}, taken as {figure(floor.value)} ({floor.method})"


def true_terms(found: Reading) -> list[str]:
    if not (truth := found.truth):
        return []
    terms = (f"{LABELS.get(n, n)} {figure(getattr(truth, n), n in truth.unsettled)}" for n in truth.parts)
    return [f"True terms: {', '.join(terms)}."]


def concluded(settings: Settings, read: Reading, found: Remedies, contenders: tuple[Contender, ...] = ()) -> Diagnosis:
    """Where the loop ends, nothing is advised. On a table, though, a measured gain outranks an estimated floor."""
    tried, read = found.tried, replace(read, notes=(*read.notes, *found.notes))
    if read.verdict == "recheck" or (read.verdict == "floor" and settings.data is None):
        tried = tuple(replace(each, advised=False) for each in tried)
    return Diagnosis(settings, read, tried, contenders)


def of_scores(scores: Scores) -> Diagnosis:
    return Diagnosis(scores, from_scores(scores))


def diagnosis(lab: Lab, settings: Settings) -> Job[Diagnosis]:
    """On a table, a family or capacity left blank is chosen by cross-validation."""
    settings = along_capacity(settings)
    contenders: tuple[Contender, ...] = ()
    if settings.data is not None and settings.estimator is None and settings.capacity is None:
        if settings.family is None and settings.values is None:
            contenders = yield from stage(compare_families(lab, settings), 0, 4)
            settings = settings.change(family=contenders[0].settings.family)
        if found := (yield from stage(validation.scores(lab, settings), 1, 4)):
            settings = replace(settings, capacity=validation.lowest(found).value)
    read = yield from stage(lab.ask(reading, settings), 2, 4)
    tried = yield from stage(lab.ask(remedies, replace(settings, floor=None)), 3, 4)
    return concluded(settings, read, tried, contenders)
