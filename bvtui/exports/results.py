"""A result as a figure, a web page, or a display in a notebook."""

import math
from typing import TYPE_CHECKING

from bvtui.analyses.diagnosis import Diagnosis
from bvtui.analyses.findings import conditional_answer
from bvtui.analyses.hand import Decomposition
from bvtui.analyses.learning import LearningCurve, of_a_table
from bvtui.analyses.levers import Levers
from bvtui.analyses.report import Report
from bvtui.analyses.rows import RowByRow
from bvtui.analyses.selection import Selection
from bvtui.analyses.sweeps import Sweep
from bvtui.analyses.table_diagnosis import TableDiagnosis
from bvtui.analyses.tournament import Tournament
from bvtui.core.errors import BadInput
from bvtui.core.measures.scores import Scores
from bvtui.core.settings.kinds import Choice
from bvtui.core.settings.record import checked
from bvtui.core.text import only_if
from bvtui.exports import footers, web
from bvtui.exports.pictures import on_paper
from bvtui.figures import messages
from bvtui.figures.curves import CHART_STYLES, ChartStyle, capacity_curves
from bvtui.figures.diagnosis import error_bars, share_bars
from bvtui.figures.flowchart import flowchart
from bvtui.figures.hand import distances
from bvtui.figures.learning import learning_lines
from bvtui.figures.levers import lever_bars
from bvtui.figures.remedies import remedy_bars
from bvtui.figures.rows import predicted_against_actual, worst_rows
from bvtui.figures.selection import each_criterion, errors_and_picks
from bvtui.figures.tournament import standings
from bvtui.render.poster import Poster, Section
from bvtui.render.text import prose

if TYPE_CHECKING:
    from bvtui.render.paper.sheet import Sheet


class Exports:
    def __init__(self, report: Report, chart: str) -> None:
        self.report, self.poster = report, poster_of(report, checked("chart", Choice(CHART_STYLES), chart))

    def figure(self) -> "Sheet":
        if self.poster is None:
            raise BadInput("this result is only a table, and has no figure")
        return on_paper(self.poster)

    def page(self) -> str:
        return web.page(self.poster, self.report)

    def fragment(self) -> str:
        return web.fragment(self.poster, self.report)


def poster_of(report: Report, chart: ChartStyle) -> Poster | None:
    match report:
        case Sweep():
            return _of_sweep(report, chart)
        case Decomposition():
            return _of_decomposition(report)
        case TableDiagnosis():
            return _of_table_diagnosis(report)
        case Diagnosis():
            return _of_diagnosis(report)
        case Selection():
            return _of_selection(report, log=chart == "log")
        case Levers():
            footer = [footers.of_experiment(report.experiment), *report.notes]
            return Poster(messages.of_levers(report)[0], [[Section.of(lever_bars(report))]], footer)
        case Tournament():
            footer = [footers.of_experiment(report.experiment, with_capacity=False)]
            return Poster(messages.of_tournament(report)[0], [[Section.of(standings(report))]], footer)
        case RowByRow():
            sections = [[Section.of(draw(report))] for draw in (predicted_against_actual, worst_rows)]
            return Poster(
                "Each row, as predicted by a fit that did not see it.",
                sections,
                [footers.of_experiment(report.experiment)],
            )
        case LearningCurve():
            section = Section.of(learning_lines(report, log=chart == "log"))
            return Poster(messages.of_learning(report)[0], [[section]], [footers.of_experiment(report.experiment)])
    return None


def _of_sweep(swept: Sweep, chart: ChartStyle) -> Poster:
    footer = footers.of_experiment(swept.experiment, with_capacity=swept.experiment.settings.swept != "capacity")
    section = Section.of(capacity_curves(swept, style=chart))
    return Poster(messages.of_sweep(swept)[0], [[section]], [footer, *swept.remarks[:1]])


def _of_decomposition(found: Decomposition) -> Poster:
    routes = found.routes(most=4)
    working = [
        Section(title, "", [[[(f"{s.term:<10}", "dim"), (s.sum, "text"), (f" = {s.result}", "strong")] for s in steps]])
        for title, steps in routes.items()
    ]
    results = {step.term: step.result for step in next(iter(routes.values()))}
    terms = " + ".join(f"{term} {results[term]}" for term in ("bias²", "variance", "noise"))
    columns = [[Section.of(distances(found.hand, math.inf))], working]
    return Poster(f"The expected error is {terms} = {results['total']}.", columns, [footers.of_record(found.hand)])


def _of_diagnosis(diagnosis: Diagnosis) -> Poster:
    found, subject = diagnosis.findings, diagnosis.subject
    overruled = only_if(found.verdict != found.walk.verdict, prose(f"{found.overruled_by} overrules the route.", "dim"))
    if isinstance(subject, Scores):
        footer, words = footers.of_record(subject), conditional_answer(subject) if found.verdict == "depends" else []
    else:
        footer, words = f"{footers.of_experiment(subject)} · from {found.evidence}", []
    beside = [Section.of(error_bars(found), *map(prose, words))]
    if diagnosis.remedies:
        beside.append(Section.of(remedy_bars(diagnosis)))
    route = Section.of(flowchart(found), *overruled)
    lead = prose(f"Next: {diagnosis.next_step}")[0]
    return Poster(messages.of_findings(found, with_advice=False)[0], [[route], beside], [footer], lead)


def _of_table_diagnosis(diagnosis: TableDiagnosis) -> Poster:
    found = diagnosis.findings
    split = Section.of(share_bars(found) if found.shares else error_bars(found), prose(f"{found.headline}."))
    remedies = [Section.of(remedy_bars(diagnosis))] if diagnosis.remedies else []
    columns = [
        [split, Section.of(learning_lines(of_a_table(diagnosis.forecast)))],
        remedies or [Section.of(flowchart(found))],
    ]
    footer = f"{footers.of_experiment(diagnosis.subject)} · from {found.evidence}"
    return Poster(diagnosis.score.wordings[0], columns, [footer], prose(f"Next: {diagnosis.next_step}")[0])


def _of_selection(found: Selection, log: bool) -> Poster:
    columns = [[Section.of(errors_and_picks(found, None, log=log))]]
    if others := each_criterion(found, log=log):
        columns.append([Section.of(others)])
    footer = [footers.of_experiment(found.experiment, with_capacity=False), *found.caveats[:1]]
    return Poster(messages.of_selection(found)[0], columns, footer)
