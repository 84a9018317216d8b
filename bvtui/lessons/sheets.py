"""A class's marks on one sheet: by student, or by question."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import mean
from typing import Any

from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns, paragraphs
from bvtui.core.text import counted, listed, only_if
from bvtui.lessons.lesson import course
from bvtui.lessons.logs import Student
from bvtui.lessons.marks import case_marks, lesson_marks, rows_of

Paper = tuple[str, int]  # a lesson's name and its edition

_WRONG_ANSWERS_SHOWN = 3
_ROOMY = 12  # lessons


@dataclass(frozen=True, repr=False)
class _OfAClass(Report):
    students: tuple[Student, ...]

    @cached_property
    def papers(self) -> dict[Paper, int]:
        """What anyone has begun, in the course's order, with its number of questions."""
        found: dict[Paper, int] = {}
        for mark in (mark for student in self.students for mark in lesson_marks(student.log)):
            paper = mark.name, mark.edition or 1
            found[paper] = max(found.get(paper, 0), mark.out_of)
        places = {name: place for place, name in enumerate(course())}
        return dict(sorted(found.items(), key=lambda item: (places.get(item[0][0], len(places)), item[0])))

    def title(self, paper: Paper) -> str:
        name, edition = paper
        current = course()[name].edition if name in course() else max(e for n, e in self.papers if n == name)
        return name if edition == current else f"{name}, edition {edition}"

    @property
    def notes(self) -> list[str]:
        return [student.note for student in self.students if student.note]


@dataclass(frozen=True, repr=False)
class ByStudent(_OfAClass):
    NAMES = ("student",)

    def _scores(self, student: Student) -> list[int | None]:
        own = {(mark.name, mark.edition): mark.score for mark in lesson_marks(student.log)}
        return [own.get(paper) for paper in self.papers]

    def _total(self, student: Student) -> tuple[int, int]:
        """Over every lesson on the sheet. Of two editions, the one with the better share counts."""
        best: dict[str, tuple[float, int, int]] = {}
        for ((name, _), out_of), score in zip(self.papers.items(), self._scores(student), strict=True):
            own = -1.0 if score is None else score / (out_of or 1), score or 0, out_of
            best[name] = own if own[0] >= best.get(name, own)[0] else best[name]
        return sum(score for _, score, _ in best.values()), sum(out_of for *_, out_of in best.values())

    def _records(self) -> list[dict[str, Any]]:
        headings = [f"{self.title(paper)} (of {out_of})" for paper, out_of in self.papers.items()]

        def record(student: Student) -> dict[str, Any]:
            (total, out_of), cases = self._total(student), [mark.score for mark in case_marks(student.log)]
            lessons = dict(zip(headings, self._scores(student), strict=True))
            sums = {
                "total": total,
                "out_of": out_of,
                "cases": len(cases),
                "case_mean": round(mean(cases)) if cases else None,
            }
            return {"student": student.name, **lessons, **sums}

        return list(map(record, self.students))

    def _content(self) -> dict[str, Any]:
        rows = [row for student in self.students for row in rows_of(student.name, student.log)]
        return {"rows": rows, "students": self._records(), "notes": self.notes}

    def _lines(self) -> list[Passage]:
        """Lessons go by number, so that the whole course fits a terminal."""
        numbers = {name: str(number) for number, name in enumerate(course(), 1)}
        others = iter(range(1, len(self.papers) + 1))
        codes = [numbers.get(self.title(paper)) or f"x{next(others)}" for paper in self.papers]
        table = [
            ["student", *codes, "total", "cases", "mean"],
            ["out of", *map(str, self.papers.values()), "", "", "100"],
        ]
        for name, *scores, total, out_of, cases, case_mean in (record.values() for record in self._records()):
            cells = (*scores, f"{total}/{out_of}", cases, case_mean)
            table.append([name, *("-" if cell is None else str(cell) for cell in cells)])
        key = listed(
            (f"{code} is {self.title(paper)}" for code, paper in zip(codes, self.papers, strict=True)), most=99
        )
        return [
            *columns(table, left=[0], gap=1 if len(codes) > _ROOMY else 2),
            "",
            *paragraphs([*only_if(key, f"Lesson {key}. A dash is not begun."), *self.notes]),
        ]


@dataclass(frozen=True, repr=False)
class ByQuestion(_OfAClass):
    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for paper in self.papers:
            firsts = [student.log.first_answers(*paper) for student in self.students]
            for step in sorted({step for own in firsts for step in own}):
                answers = [own[step] for own in firsts if step in own]
                wrong = Counter(each["reply"] for each in answers if each["reply"] and not each["right"])
                rows.append(
                    {
                        "lesson": self.title(paper),
                        "step": step,
                        "question": next((each["question"] for each in answers if each["question"]), ""),
                        "answered": len(answers),
                        "right": sum(each["right"] for each in answers),
                        "shown": sum(each["shown"] for each in answers),
                        "wrong": [{"answer": reply, "count": count} for reply, count in wrong.most_common()],
                    }
                )
        return rows

    def _content(self) -> dict[str, Any]:
        return {"rows": self.rows, "notes": self.notes}

    def _records(self) -> list[dict[str, Any]]:
        return [row | {"wrong": "; ".join(_commonest(row))} for row in self.rows]

    def _lines(self) -> list[Passage]:
        lines: list[Passage] = []
        for row in self.rows:
            gave_up = only_if(row["shown"], f"{counted(row['shown'], 'student')} asked to be shown")
            heading = f"{row['lesson']}, step {row['step']}: {row['right']} of {row['answered']} right"
            lines += [heading, *paragraphs(only_if(row["question"], row["question"]))]
            lines += [*(f"  {each}" for each in (*_commonest(row), *gave_up)), ""]
        return [*(lines or ["No question has been answered yet."]), *paragraphs(self.notes)]


def _commonest(row: dict[str, Any]) -> list[str]:
    return [f"{each['count']} said: {each['answer']}" for each in row["wrong"][:_WRONG_ANSWERS_SHOWN]]
