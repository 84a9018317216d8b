"""Measured remedies and the trail of those applied; and what each lever does to each term."""

from dataclasses import replace

from bvtui.analysis import levers as lever_analysis
from bvtui.analysis import remedies as remedy_analysis
from bvtui.analysis.diagnosis import Diagnosis, concluded
from bvtui.analysis.lab import Waiting
from bvtui.analysis.remedies import Remedy
from bvtui.charts.lines import (
    TERM_INKS,
    VERDICT_INKS,
    Cell,
    Line,
    Panel,
    Target,
    as_many_as_fit,
    first_that_fits,
    table,
    wrap,
)
from bvtui.charts.scene import Scene, veiled
from bvtui.core.terms import LABELS
from bvtui.core.text import figure, signed
from bvtui.views import FORM


def diagnosed(scene: Scene) -> Diagnosis:
    settings = scene.state.settings
    return concluded(settings, scene.reading(), scene.ask(remedy_analysis.remedies, replace(settings, floor=None)))


def conclusion(scene: Scene) -> str | None:
    """Why the loop ends here, unless a remedy is advised or the user has chosen one anyway."""
    found = diagnosed(scene)
    if found.remedies and (found.remedies[0].advised or scene.state.remedy is not None):
        return None
    return found.next_step[0].upper() + found.next_step[1:]


def chosen_remedy(scene: Scene) -> Remedy:
    found = diagnosed(scene).remedies
    return found[min(scene.state.remedy or 0, len(found) - 1)]


def offer(scene: Scene, width: int) -> list[Line]:
    """What Enter would do."""
    try:
        if ending := conclusion(scene):
            return wrap(ending, width, "dim")
    except Waiting:
        return [[("Trying each remedy…", "dim")]]
    if scene.state.focus == FORM:
        return [[("Tab", "accent"), (" for the remedies", "dim")]]
    remedy = chosen_remedy(scene)
    key: Line = [("Enter", "accent"), (" tries ", "dim")] if remedy.settings else []
    change = (f"  V {signed(remedy.change, remedy.unsettled)}" + " by extrapolation" * remedy.extrapolated, "dim")
    whole = [*key, (f"{remedy.name}: {remedy.detail}", "text")]
    return [first_that_fits(width, [*whole, change], [*key, (remedy.name, "text"), change], whole)]


def remedies(scene: Scene, width: int, height: int) -> Panel:
    state = scene.state
    if state.hidden:
        return veiled("Remedies", width, height)
    found = diagnosed(scene).remedies
    chosen = min(state.remedy or 0, len(found) - 1)
    rows: list[list[Cell]] = [["", ("tried by refitting", "dim"), "", ("change", "dim"), ("± se", "dim")]]
    for i, each in enumerate(found):
        ink = "text" if each.advised else "dim"
        change = "≈" * each.extrapolated + signed(each.change, each.unsettled)
        name = (each.name, "chosen" if i == chosen else ink)
        rows.append(
            [
                ("✓" * each.advised, "good"),
                name,
                (each.detail, "dim"),
                (change, "good" if each.advised else ink),
                (figure(each.se), "dim"),
            ]
        )
    rows[0][1] = ("remedy", "dim")
    lines = table(rows, width, left=3, spare=(4, 2))
    no_details = found and not any(found[0].detail in text for text, _ in lines[1])
    detail = wrap(f"{found[chosen].name}: {found[chosen].detail}", width, "accent") if no_details else []
    trail: list[Line] = [
        [
            (f"{i} ", "dim"),
            (visit.verdict, VERDICT_INKS[visit.verdict]),
            *first_that_fits(
                width - len(visit.verdict) - 2,
                [
                    (f" → {visit.remedy}", "text"),
                    (f"  {figure(visit.before, visit.unsettled)} → {figure(visit.after)}", "dim"),
                ],
                [(f" → {visit.remedy}", "text")],
            ),
        ]
        for i, visit in enumerate(state.trail, 1)
    ]
    ending = wrap(conclusion(scene) or "", width, "dim")
    room = max(height - len(lines) - len(detail), 1)
    footer = "✓ advised" + "   ≈ extrapolation" * any(each.extrapolated for each in found)
    targets = tuple(Target(i + 1, 0, width, "remedy", i) for i in range(len(found)))
    return Panel("Remedies, refitted", as_many_as_fit([lines + detail, trail[-room:], ending], height), footer, targets)


def levers(scene: Scene, width: int, height: int) -> Panel:
    title = "What moves each term"
    if scene.state.hidden:
        return veiled(title, width, height)
    found = scene.ask(lever_analysis.levers, scene.state.settings)
    rows: list[list[Cell]] = [["", "", *((LABELS.get(term, term), TERM_INKS[term]) for term in found.terms)]]
    for effect in found.effects:
        changes: list[Cell] = []
        for term in found.terms:
            change = effect.change(term)
            # A change too small to matter beside the total is dimmed, and gets no arrow.
            matters = abs(change) > 0.01 * min(effect.before.total, effect.after.total)
            size = figure(abs(change), effect.unsettled(term))
            changes.append((f"{'↑' if change > 0 else '↓'} {size}", TERM_INKS[term]) if matters else ("·", "dim"))
        rows.append(
            [
                effect.lever.name.replace(" features", "" if width < 50 else " features"),
                (effect.lever.detail, "dim"),
                *changes,
            ]
        )
    lines = table(rows, width, left=2, spare=(1, len(rows[0]) - 1))
    if 2 * len(lines) - 1 <= height:
        lines = [each for line in lines for each in (line, [])][:-1]
    note = wrap(f"Each row is a refit, starting from {scene.plan.model} unless it says otherwise.", width, "dim")
    return Panel(title, as_many_as_fit([lines, note], height), "↑ rises  ↓ falls  · hardly moves")
