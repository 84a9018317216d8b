"""The lines that are always on screen: the sum with today's numbers, and the verdict in brief."""

from bvtui.charts.lines import TERM_INKS, VERDICT_INKS, Line, first_that_fits, width_of
from bvtui.charts.scene import Scene
from bvtui.core.terms import LABELS
from bvtui.core.text import figure

_PATTERNS = {"bias": "█", "variance": "▓", "noise": "░"}


def sum_line(scene: Scene, width: int) -> Line:
    state, extra = scene.state, ""
    if state.page.record == "scores":
        walk = state.scores.walk()
        gap = f" {'+' if walk.validation >= walk.train else '−'} gap {figure(abs(walk.validation - walk.train))} = "
        return [
            (f"training {figure(walk.train)}", "train"),
            (gap, "dim"),
            (f"validation {figure(walk.validation)}", "total"),
        ]
    shaky: tuple[str, ...] = ()
    parts: dict[str, float]
    if state.page.record == "hand":
        parts = {"bias2": state.hand.bias2, "variance": state.hand.variance, "noise": state.hand.noise_variance}
    else:
        terms = scene.terms()
        parts, shaky = {name: getattr(terms, name) for name in terms.parts}, terms.unsettled
        extra = "" if terms.error_rate is None else f"  error rate {terms.error_rate:.1%}"
        extra += f"  ? unsettled (w); median fit {figure(terms.median)}" * bool(shaky)
    total, withheld = sum(parts.values()), state.hidden or (state.page.record == "hand" and (state.shown or 5) < 5)
    line: Line = []
    for name, value in parts.items():
        number = "…" if withheld else figure(value, name in shaky)
        line += [*[(" + ", "dim")] * bool(line), (f"{LABELS.get(name, name)} {number}", TERM_INKS[name])]
    line += [(" = ", "dim"), ("…" if withheld else figure(total, "total" in shaky), "total")]
    if withheld:
        return line
    if extra:
        ink = "warn" if shaky else "dim"
        return first_that_fits(width, [*line, (extra, ink)], [*line, (extra.split(";")[0], ink)], line)
    cells, reached, share = min(width - width_of(line) - 2, 40), 0, 0.0
    line.append(("  ", "text"))
    for name, value in parts.items():
        share += value / total if total and cells >= 8 else 0
        line.append((_PATTERNS[TERM_INKS[name]] * (round(share * cells) - reached), TERM_INKS[name]))
        reached = round(share * cells)
    return line


def verdict_line(scene: Scene, width: int) -> Line:
    if scene.state.hidden:
        return [("The truth is hidden. ", "warn"), ("x", "accent"), (" shows it again.", "dim")]
    if scene.state.page.record == "hand":
        return []
    found = scene.reading()
    headline: Line = [(found.headline, VERDICT_INKS[found.verdict])]
    best = found.best_of_family and found.verdict in ("bias", "variance")
    advice = "the best of its family; Diagnose (4) tries remedies" if best else found.advice
    briefer = advice.split(";")[0].split(", stop")[0].split(" or informative")[0]
    return first_that_fits(width, *([*headline, (f": {text}", "dim")] for text in (advice, briefer)), headline)
