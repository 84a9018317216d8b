"""One learner's marks, from their log."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns, tabulated
from bvtui.lessons.progress import Log, user_name

CASE_POINTS = 100
# The course's first edition did not log how many questions each lesson had.
_FIRST_EDITION = {"average": 5, "dartboard": 5, "hand": 7, "derivation": 6, "capacity": 5, "unsettled": 5}
_FIRST_EDITION |= {"floor": 6, "remedies": 5, "ensembles": 5, "diagnosis": 6, "selection": 5, "descent": 5}


class Mark(NamedTuple):
    name: str
    score: int
    out_of: int
    detail: str
    time: str
    edition: int | None = None  # of a lesson; a case has none


def lesson_marks(log: Log) -> Iterator[Mark]:
    """Each lesson that was begun, out of all its questions."""
    for name, edition in dict.fromkeys((each["lesson"], each["edition"]) for each in log.of_kind("step")):
        answers, seen = log.first_answers(name, edition), log.in_lesson("step", name, edition)
        questions = seen[-1]["questions"] or (_FIRST_EDITION.get(name, 0) if edition == 1 else 0)
        score = sum(each["right"] for each in answers.values())
        detail = f"reached step {max(each['step'] for each in seen)} of {seen[-1]['steps']}"
        if edition == 1 and name in _FIRST_EDITION:
            detail += ", in the first edition"
        yield Mark(name, score, max(questions, len(answers)), detail, seen[-1]["time"], edition)


def case_marks(log: Log) -> Iterator[Mark]:
    firsts = {(each["deck"], each["seed"]): each for each in reversed(log.of_kind("case"))}
    for (deck, seed), case in sorted(firsts.items()):
        detail = f"said {case['verdict']}; was {case['truth']}; tried {case['remedies'] or 'nothing'}"
        yield Mark(f"{deck} {seed}", case["score"], CASE_POINTS, detail, case["time"])


def rows_of(user: str, log: Log) -> list[dict[str, Any]]:
    return [{"user": user, **mark._asdict()} for mark in (*lesson_marks(log), *case_marks(log))]


@dataclass(frozen=True, repr=False)
class Results(Report):
    rows: tuple[dict[str, Any], ...]

    NAMES = ("user",)

    @classmethod
    def of(cls, log: Log) -> "Results":
        return cls(tuple(rows_of(user_name(), log)))

    def _content(self) -> dict[str, Any]:
        return {"rows": list(self.rows)}

    def passages(self) -> list[Passage]:
        """A page is sent to someone else, who needs the name and the times too."""
        return tabulated(self.rows) or self._lines()

    def _lines(self) -> list[Passage]:
        rows = [[row["name"], f"{row['score']}/{row['out_of']}", row["detail"]] for row in self.rows]
        return columns(rows, left=(0, 2), headed=False) or ["No lesson or case has been started yet."]
