"""The lines that are always on screen: the sum with today's numbers, and what the page says."""

from bvtui.core.measures.scores import Scores
from bvtui.core.measures.terms import LABELS, Terms
from bvtui.core.text import rounded
from bvtui.figures import messages
from bvtui.figures.marks import TERM_INKS
from bvtui.pages import DIAGNOSE
from bvtui.render.colours import pattern_of
from bvtui.render.look import Look
from bvtui.render.text import Row, first_that_fits, prose, width_of
from bvtui.state import State
from bvtui.tui.panes import pane_class
from bvtui.tui.scene import Scene

_STEPS_TO_THE_TOTAL = 5  # of the sum by hand


def sum_line(scene: Scene, width: int, look: Look) -> Row:
    state = scene.state
    if state.record is state.scores:
        return _gap(state.scores)
    if state.record is state.hand:
        parts = {"bias2": state.hand.bias2, "variance": state.hand.variance, "noise": state.hand.noise_variance}
        withheld = state.truth_hidden or (state.shown or _STEPS_TO_THE_TOTAL) < _STEPS_TO_THE_TOTAL
        return _sum(parts, withheld=True) if withheld else _with_bar(_sum(parts), parts, width, look)
    if _leads_with_the_score(state):
        from bvtui.analyses.diagnosing import score

        return first_that_fits(width, *(prose(each)[0] for each in scene.ask(score, state.experiment).wordings))
    terms = scene.terms()
    parts = {name: terms.of(name) for name in terms.parts}
    if state.truth_hidden:
        return _sum(parts, withheld=True)
    line = _sum(parts, terms.unsettled)
    rate = "" if terms.error_rate is None else f"  error rate {terms.error_rate:.1%}"
    if "bias" in parts and not terms.unsettled:
        return _with_both_sides(line, terms, width)
    if terms.unsettled:
        brief = f"{rate}  ? unsettled (w)"
        plain = f"{rate}  ? unsettled: too wild to trust (w)"
        endings = [f"{plain}; median fit {rounded(terms.median)}", plain, f"{rate}  ? too wild to trust (w)", brief]
        if "bias" in parts:
            endings = ["  ? unsettled: a close vote (w)", brief]
        return first_that_fits(width, *([*line, (ending, "warn")] for ending in endings), line)
    return first_that_fits(width, [*line, (rate, "dim")], line) if rate else _with_bar(line, parts, width, look)


def _with_both_sides(line: Row, terms: Terms, width: int) -> Row:
    """The sum of an error rate, with its variance as the harmful part less the helpful."""
    bias, noise = ((f"{name} {rounded(terms.of(name))}", name) for name in ("bias", "noise"))
    harmful, helpful = (rounded(terms.of(f"variance_{side}")) for side in ("harmful", "helpful"))
    plus, minus, total = (" + ", "dim"), (" − ", "dim"), line[-2:]
    both = f"({harmful} harmful − {helpful} helpful)"
    return first_that_fits(
        width,
        [*line, (f"  variance {both}", "dim")],
        [bias, plus, (f"variance {both}", "variance"), plus, noise, *total],
        [bias, plus, (f"harmful {harmful}", "variance"), minus, (f"helpful {helpful}", "good"), plus, noise, *total],
        line,
    )


def _leads_with_the_score(state: State) -> bool:
    """A table's sum is for fits to a part of its rows, so it goes only under the charts of those fits."""
    page = state.page
    is_of_the_whole = (
        page.view == DIAGNOSE or (page.stands_in == "rows" and "curves" not in page.panes) or "map" in page.panes
    )
    return state.experiment.situation.is_table and is_of_the_whole


def _gap(scores: Scores) -> Row:
    walk = scores.walk()
    sign = "+" if walk.validation >= walk.train else "−"
    return [
        (f"training {rounded(walk.train)}", "train"),
        (f" {sign} gap {rounded(abs(walk.validation - walk.train))} = ", "dim"),
        (f"validation {rounded(walk.validation)}", "total"),
    ]


def _sum(parts: dict[str, float], unsettled: tuple[str, ...] = (), withheld: bool = False) -> Row:
    def number(name: str, value: float) -> str:
        return "…" if withheld else rounded(value, name in unsettled)

    line: Row = []
    for name, value in parts.items():
        sign, label = (" − ", f"helpful {name}") if value < 0 and not withheld else (" + ", LABELS.get(name, name))
        line += [(sign, "dim"), (f"{label} {number(name, abs(value))}", TERM_INKS[name])]
    return [*line[1:], (" = ", "dim"), (number("total", sum(parts.values())), "total")]


def _with_bar(line: Row, parts: dict[str, float], width: int, look: Look) -> Row:
    """Followed by each term's share of the total, if there is room."""
    cells, total = min(width - width_of(line) - 2, 40), sum(parts.values())
    if cells < 8 or not total or min(parts.values()) < 0:
        return line
    bar, so_far, drawn = [("  ", "text")], 0.0, 0
    for name, value in parts.items():
        so_far += value
        end = round(so_far / total * cells)
        ink = TERM_INKS[name]
        bar.append(((pattern_of(ink) if look.is_patterned else "█") * (end - drawn), ink))
        drawn = end
    return line + bar


def page_message(scene: Scene, pane: str) -> messages.Wordings:
    """What that pane says; or side by side, how the two differ."""
    if pinned := scene.state.compared_with:
        if not pinned.is_scored_like(scene.experiment):
            return ["The two are scored in different ways, so their errors cannot be compared."]
        return messages.of_comparison(scene.pinned_sweep().terms_at(pinned.cursor), scene.terms())
    return pane_class(pane).message(scene)


def message_line(scene: Scene, width: int) -> Row:
    if scene.state.truth_hidden:
        return [("The truth is hidden. ", "warn"), ("x", "accent"), (" shows it again.", "dim")]
    wordings = page_message(scene, scene.state.page.panes[0])
    row = first_that_fits(width, *(prose(each)[0] for each in wordings))
    return [(text, "strong" if ink == "text" else ink) for text, ink in row]
