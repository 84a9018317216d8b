"""How a class answered, with no names."""

from collections import Counter
from collections.abc import Iterable

from bvtui.classroom.cue import Tally
from bvtui.core.text import only_if
from bvtui.lessons.facts import Facts
from bvtui.lessons.lesson import Step

_MOST_NUMBERS, _LONGEST_BAR = 6, 14


def tally_of(step: Step, votes: Iterable[float], facts: Facts) -> Tally:
    """Every option in its order; or the commonest of the numbers, from small to large."""
    counts = Counter(votes)
    if step.choices:
        return tuple((facts.fill(option.text), counts[index]) for index, option in enumerate(step.choices))
    name = facts.start.experiment.family.capacity.name if step.chooses else "{:g}".format
    commonest = sorted(counts.most_common(None if step.chooses else _MOST_NUMBERS))
    others = counts.total() - sum(count for _, count in commonest)
    return (*((name(value), count) for value, count in commonest), *only_if(others, ("others", others)))


def bars(tally: Tally) -> tuple[tuple[str, str], ...]:
    """As a card's feedback. Short answers share a line with their bars."""
    if not (most := max((count for _, count in tally), default=0)):
        return (("Nobody answered.", "dim"),)
    width = max(len(answer) for answer, _ in tally)
    drawn = [(answer, f"{'█' * -(-count * _LONGEST_BAR // most)} {count}".lstrip()) for answer, count in tally]
    if width < _LONGEST_BAR - 2:
        return tuple((f"{answer:<{width}} {bar}", "accent") for answer, bar in drawn)
    return tuple(row for answer, bar in drawn for row in ((answer, "strong"), (bar, "accent")))
