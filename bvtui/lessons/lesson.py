"""The lesson file: what it may hold, and reading one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from bvtui.analyses.crowd import Crowd, world_of
from bvtui.analyses.passages import Passage
from bvtui.analyses.report import Report, columns
from bvtui.core.errors import BadInput
from bvtui.core.measures.hand import Hand
from bvtui.core.measures.scores import Scores
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.kinds import Choice, Number
from bvtui.core.settings.record import checked
from bvtui.core.text import listed, quoted
from bvtui.experiment import Experiment
from bvtui.files import read_toml
from bvtui.lessons.decks import DECKS
from bvtui.lessons.facts import expression, placeholders
from bvtui.lessons.progress import Event, Log
from bvtui.pages import CLASS, FIRST_PAGE, OWN_POINTS, PAGES, SIDE
from bvtui.sharing import CHART, PAGE, located, refuse_other_keys, stored_table
from bvtui.state import State

T = TypeVar("T")
MOST_STEPS = 200
_CROWD_PAGES = {"own": OWN_POINTS, "choose": OWN_POINTS, "chosen": CLASS, "alike": CLASS}
_KINDS = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    dict: "a table",
    tuple: "a list",
}


@dataclass(frozen=True)
class Option:
    text: str = ""
    why: str = ""
    right: bool = False


@dataclass(frozen=True)
class Mistake:
    near: str = ""
    why: str = ""


@dataclass(frozen=True, eq=False)
class Step:
    text: str = ""
    heading: str = ""
    page: str = FIRST_PAGE.name
    pane: str = ""
    crowd: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    hand: dict[str, Any] = field(default_factory=dict)
    scores: dict[str, Any] = field(default_factory=dict)
    shown: int = 0
    hide: bool = False
    probes: bool = True
    sum: bool = True
    marked: bool = True
    pin: bool = False
    beside: bool = False
    against: dict[str, Any] = field(default_factory=dict)
    chart: str = "stacked"
    controls: tuple[str, ...] = ()
    goal: str = ""
    solution: dict[str, Any] = field(default_factory=dict)
    choices: tuple[Option, ...] = ()
    answer: str = ""
    tolerance: float = 0.02
    mistakes: tuple[Mistake, ...] = ()
    reveal: dict[str, Any] = field(default_factory=dict)
    holds: str = ""
    explain: str = ""
    hint: str = ""

    @property
    def asks(self) -> bool:
        return bool(self.choices or self.answer)

    @property
    def chooses(self) -> bool:
        """Whether each student is to choose a capacity for their own points."""
        return self.crowd == "choose"

    @property
    def earns_a_mark(self) -> bool:
        return self.marked and (self.asks or bool(self.goal))

    @property
    def pins(self) -> bool:
        return self.pin or self.beside

    @property
    def prose(self) -> list[str]:
        whys = [each.why for each in self.choices] + [each.why for each in self.mistakes]
        return [self.text, self.explain, self.hint, *whys, *(each.text for each in self.choices)]

    def start(self, near: Experiment | None = None) -> State:
        """`near` is an experiment whose table, if it is the same one, need not be read again."""
        settings = Settings.of(self.settings)
        experiment = near.with_settings(settings) if near else Experiment.of(settings)
        state = State(experiment, Scores.of(self.scores), Hand.of(self.hand), along_one_x=True).on_page(
            _CROWD_PAGES[self.crowd] if self.crowd else PAGES[self.page]
        )
        hunts_for_the_best = "best" in self.goal and "capacity" in self.solution
        pinned = (
            experiment.change(**self.against) if self.against else experiment if self.pins and not self.asks else None
        )
        return replace(
            state,
            pinned=pinned,
            beside=self.beside,
            chart=checked("chart", CHART, self.chart),
            pane=self.pane or state.pane,
            focus=SIDE,
            shown=self.shown or None,
            truth_hidden=self.hide,
            probes_shown=self.probes,
            sum_shown=self.sum,
            starred=not hunts_for_the_best,
            crowd=Crowd(are_alike=self.crowd == "alike"),
        )

    def revealed(self, start: State) -> State:
        """The state once the question is answered, or the task done for the learner."""
        changes = dict(self.solution or self.reveal)
        shown = changes.pop("shown", start.shown)
        if not isinstance(shown, int | None) or not 0 <= (shown or 0) <= start.page.step_count:
            raise BadInput(f"shown must be from 0 to {start.page.step_count} on this page, not {quoted(shown)}")
        state = start.with_record(start.record.change(**changes))
        pinned = start.pinned or (start.experiment if self.pins else None)
        crowd = start.crowd._replace(are_alike=start.crowd.are_alike or "capacity" in changes)
        return replace(state, shown=shown or None, truth_hidden=False, pinned=pinned, crowd=crowd)


class Stage(NamedTuple):
    """A step with its experiments, whose tables were read when the lesson was."""

    step: Step
    start: State
    revealed: State

    @classmethod
    def of(cls, step: Step, near: Experiment | None = None) -> "Stage":
        start = step.start(near)
        return cls(step, start, step.revealed(start))


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    title: str
    summary: str
    stages: tuple[Stage, ...]
    edition: int = 1
    source: str = ""  # what `find` would find it by, from any folder

    def has(self, event: Event) -> bool:
        return (event.get("lesson"), event["edition"]) == (self.name, self.edition)

    @property
    def questions(self) -> int:
        """That earn a mark, tasks among them."""
        return sum(step.earns_a_mark for step in self.steps)

    @property
    def steps(self) -> list[Step]:
        return [stage.step for stage in self.stages]

    def choice_in(self, log: Log, before: int) -> float | None:
        """The capacity that someone chose, at the last step to ask for one before that index."""
        asked = [number for number, step in enumerate(self.steps[:before], 1) if step.chooses]
        return log.votes(self.name, self.edition).get(asked[-1]) if asked else None


def _built(kind: type[T], table: object, what: str) -> T:
    """A dataclass from a TOML table, where each value must be of its default's type."""
    if not isinstance(table, dict):
        raise BadInput(f"{what} must be a table, not {quoted(table)}")
    blank: Any = kind()
    refuse_other_keys(table, tuple(each.name for each in fields(blank)))
    values = {}
    for key, value in table.items():
        wanted = type(getattr(blank, key))
        value = tuple(value) if isinstance(value, list) else value
        if type(value) in (int, float) and (wanted is float or key in ("answer", "near")):
            value = wanted(value)
        if type(value) is not wanted:
            raise BadInput(f"{key} must be {_KINDS[wanted]}, not {quoted(value)}")
        values[key] = _reflowed(value) if isinstance(value, str) else value
    return kind(**values)


def _reflowed(text: str) -> str:
    """A blank line starts a paragraph; other line breaks are only for the file's own tidiness."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))


def _step(table: object, shared: Mapping[str, Any], file: Path) -> Step:
    step = _built(Step, table, "a step")
    step = replace(
        step,
        page=checked("page", PAGE, step.page),
        crowd=step.crowd and checked("crowd", Choice(tuple(_CROWD_PAGES)), step.crowd),
        settings=located({**shared, **stored_table(step.settings, "settings")}, file),
        choices=tuple(_built(Option, each, "a choice") for each in step.choices),
        mistakes=tuple(_built(Mistake, each, "a mistake") for each in step.mistakes),
        controls=tuple(str(name).replace("-", "_") for name in step.controls),
        solution=located(stored_table(step.solution, "solution"), file),
        against=located(stored_table(step.against, "against"), file),
        reveal=located(stored_table(step.reveal, "reveal"), file),
    )
    rules = {
        "text is missing": not step.text or not all(each.text for each in step.choices),
        "give only one of goal, choices and answer": sum(map(bool, (step.goal, step.choices, step.answer))) > 1,
        "a step that has everyone choose cannot also set a question or a task": step.chooses
        and (step.asks or step.goal),
        "a goal and a solution go together": bool(step.goal) != bool(step.solution),
        "reveal and mistakes need a question": bool(step.reveal or step.mistakes) and not step.asks,
        "exactly one choice must have right = true": step.choices and sum(c.right for c in step.choices) != 1,
        "tolerance must be from 0 to 1": not 0 <= step.tolerance <= 1,
    }
    _refuse_the_first_broken(rules)
    tests = (step.goal, step.answer, step.holds)
    for text in (
        *filter(None, tests),
        *(m.near for m in step.mistakes),
        *(p for t in step.prose for p in placeholders(t)),
    ):
        expression(text)
    return step


def _refuse_the_first_broken(rules: Mapping[str, object]) -> None:
    for problem in (problem for problem, is_broken in rules.items() if is_broken):
        raise BadInput(problem)


def _stage(step: Step, near: Experiment | None) -> Stage:
    stage = Stage.of(step, near)
    page = stage.start.page
    if step.crowd:
        world_of(stage.start.experiment)
    _refuse_the_first_broken(
        {
            f"pane must be {listed(page.panes, 'or')} on this page": step.pane and step.pane not in page.panes,
            f"shown must be from 0 to {page.step_count} on this page": not 0 <= step.shown <= page.step_count,
            "this page and pane cannot show two experiments beside each other": (
                step.beside and (step.pane or page.panes[0]) not in page.compares
            ),
        }
    )
    stage.start.record.known(stored_table(dict.fromkeys(step.controls, ""), "controls"))
    return stage


def load(path: Path, name: str | None = None) -> Lesson:
    content, where = read_toml(path), ""
    try:
        refuse_other_keys(content, ("title", "summary", "edition", "settings", "step"))
        title, summary, tables = content.get("title"), content.get("summary", ""), content.get("step")
        if not title or not isinstance(title, str) or not isinstance(summary, str):
            raise BadInput("it needs a title, and title and summary must be text in quotes")
        if not isinstance(tables, list) or not 0 < len(tables) <= MOST_STEPS:
            raise BadInput(f"it needs from 1 to {MOST_STEPS} [[step]] tables")
        edition = checked("edition", Number(1, 1_000, whole=True), content.get("edition", 1))
        shared = stored_table(content.get("settings", {}), "settings")
        stages: list[Stage] = []
        for number, table in enumerate(tables, 1):
            where = f", step {number}"
            stages.append(_stage(_step(table, shared, path), stages[-1].start.experiment if stages else None))
    except BadInput as error:
        raise BadInput(f"{path.name}{where}: {error}") from None
    return Lesson(
        name or path.name, _reflowed(title), _reflowed(summary), tuple(stages), edition, name or str(path.absolute())
    )


@cache
def course() -> dict[str, Lesson]:
    paths = sorted(Path(__file__).with_name("course").glob("*.toml"))
    lessons = (load(path, path.stem.split("-", 1)[1]) for path in paths)
    return {lesson.name: lesson for lesson in lessons}


def find(name: str) -> Lesson:
    """A lesson of the course by name or number, or else a file."""
    numbered = {str(number): lesson for number, lesson in enumerate(course().values(), 1)}
    if lesson := (course() | numbered).get(name.lower()):
        return lesson
    if name.lower().endswith(".toml") or Path(name).is_file():
        return load(Path(name))
    raise BadInput(f"the lesson must be {listed([*course(), *DECKS, 'a .toml file'], 'or', 99)}, not {quoted(name)}")


class Contents(Report):
    def _content(self) -> dict[str, Any]:
        lessons = course().values()
        return {"rows": [{"name": each.name, "title": each.title, "summary": each.summary} for each in lessons]}

    def _lines(self) -> list[Passage]:
        return columns([[each.name, each.summary] for each in course().values()], left=(0, 1), headed=False)
