"""Replaying a lesson on several seeds, to see that what it says is so."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace

from bvtui.analyses.lab import Lab
from bvtui.core.errors import BadInput
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import Lesson, Stage, course, find

SEEDS = 5


def faults(lesson: Lesson) -> Iterator[str]:
    """The first thing wrong with each step. A step that names its seed is about that draw, and gets no others."""
    lab = Lab()
    for number, (step, start, _) in enumerate(lesson.stages, 1):
        for seed in [step.settings["seed"]] if "seed" in step.settings else range(1, SEEDS + 1):
            try:
                _replay(Stage.of(replace(step, settings=step.settings | {"seed": seed}), start.experiment), lab)
            except BadInput as error:
                yield f"step {number}, seed {seed}: {error}"
                break


def _replay(stage: Stage, lab: Lab) -> None:
    step, start, revealed = stage
    before, after = Facts(start, start, lab.answer), Facts(revealed, start, lab.answer)
    if step.goal and before.holds(step.goal):
        raise BadInput(f"the goal ({step.goal}) is met before anything is done")
    if step.goal and not after.holds(step.goal):
        raise BadInput(f"the solution does not meet the goal ({step.goal})")
    if step.reveal and step.choices and not step.holds:
        raise BadInput("its answer depends on the simulation, so it needs a holds to check it by")
    if step.holds and not after.holds(step.holds):
        raise BadInput(f"the simulation does not agree that {step.holds}")
    for text in filter(None, (step.answer, *(each.near for each in step.mistakes))):
        after.number(text)
    before.fill(step.text)
    for text in step.prose:
        after.fill(text)


def check_all(name: str | None, say: Callable[[str], object]) -> int:
    """Check the lesson named, or the whole course. Returns the exit code."""
    try:
        lessons = [find(name)] if name else list(course().values())
    except BadInput as error:
        if not os.path.isfile(name or ""):
            raise
        say(str(error))
        return 1
    failed = False
    for lesson in lessons:
        found = list(faults(lesson))
        failed = failed or bool(found)
        for line in found or [f"ok, {len(lesson.steps)} steps"]:
            say(f"{lesson.name}: {line}")
    return int(failed)
