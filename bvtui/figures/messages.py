"""What each picture says, in one plain sentence. It heads an exported figure, and stands under a page.

Each function gives wordings from the longest to the shortest, for whatever room there is.
"""

from typing import TYPE_CHECKING

from bvtui.analyses.findings import Findings
from bvtui.analyses.sweeps import Sweep
from bvtui.analyses.verdicts import VERDICTS
from bvtui.core.measures.criteria import CRITERIA
from bvtui.core.measures.likeness import Likeness
from bvtui.core.measures.terms import LABELS, Terms, change_in
from bvtui.core.text import exact, listed, only_if, rounded, sentence
from bvtui.figures.dartboard import Cluster

if TYPE_CHECKING:  # the first page needs none of these, and starts sooner without them
    from bvtui.analyses.coefficients import Coefficients
    from bvtui.analyses.learning import LearningCurve
    from bvtui.analyses.levers import Levers
    from bvtui.analyses.selection import Selection
    from bvtui.analyses.tournament import Tournament

Wordings = list[str]

_WORTH_SAYING = 0.01  # a term or a change in one, as a share of the total
_UNEVEN = 1.1  # a term at its worst x, over the same at its best


def of_findings(found: Findings, *, with_advice: bool = True) -> Wordings:
    true_state = found.truth.true_state if found.truth else None
    if true_state and found.verdict not in (true_state, "recheck"):
        seen, true = (VERDICTS[each].name for each in (found.verdict, true_state))
        return [f"The two errors say {seen}, but the true terms say {true}."]
    if found.verdict == "depends":
        return [f"{found.headline}, which is the best score that any model could get.", f"{found.headline}."]
    brief = only_if(found.close, f"Too close to call, but perhaps {VERDICTS[found.verdict].name}.")
    brief += only_if(
        found.both and not found.close, f"Bias and variance are both large; {found.verdict} is the larger."
    )
    advice = ["no other capacity does better"] if found.capacity_cannot_help else [found.advice, found.brief_advice]
    with_advice = with_advice and not found.shares  # a table's remedies are measured, and may say otherwise
    return [*(f"{found.headline}. {sentence(each)}" for each in advice if with_advice), f"{found.headline}.", *brief]


def of_terms(terms: Terms, swept: Sweep, *, starred: bool = True) -> Wordings:
    """From the true terms, which a simulated world knows."""
    assert terms.true_state
    headline, axis = VERDICTS[terms.true_state].headline, swept.experiment.axis
    if not starred or swept.best is None or swept.experiment.settings.swept != "capacity" or len(swept.rows) < 2:
        return [f"{headline}."]
    best = axis.name(swept.best)
    return [
        f"{headline}. {sentence(f'the best is {best}' if swept.best == terms.value else f'try {best}')}",
        f"{headline}.",
    ]


def of_comparison(old: Terms, new: Terms) -> Wordings:
    moved = [
        (LABELS.get(term, term), term)
        for term in ((*new.parts, "total") if old.parts == new.parts else ("variance", "total"))
        if abs(change_in(term, old, new)) > _WORTH_SAYING * min(old.total, new.total)
    ]
    if not moved:
        return ["No term differs much between the two."]
    numbers = [
        f"{name} {rounded(old.of(term), term in old.unsettled)} to {rounded(new.of(term), term in new.unsettled)}"
        for name, term in moved
    ]
    ways = (f"{name} {'rises' if new.of(term) > old.of(term) else 'falls'}" for name, term in moved)
    return [f"From the first to the second: {listed(numbers)}.", sentence(", ".join(numbers)), sentence(listed(ways))]


def of_sweep(swept: Sweep) -> Wordings:
    if swept.best is None or len(swept.rows) < 2:
        return ["The error on new data, split into its terms."]
    best = swept.terms_at(swept.best)
    lowest = rounded(best.total, "total" in best.unsettled)
    where = swept.experiment.axis.name(best.value)
    if swept.experiment.situation.is_table and swept.experiment.settings.swept != "points":
        said = f"Fitted to just {swept.training_size:,} rows, the error is lowest at {where}"
        return [f"{said}, where it is {lowest}.", f"{said}."]
    return [f"The error on new data is lowest at {where}, where it is {lowest}."]


def of_fits(terms: Terms) -> Wordings:
    if terms.true_state is None:
        return ["The wider the shading, the more a fit depends on its rows: that is variance."]
    return ["The width of the shading is variance. The gap from average to truth is bias."]


def of_darts(cluster: Cluster | None) -> Wordings:
    if cluster is None:
        return ["Each dart is one fit, to a training set of its own."]
    terms = [f"{'low' if cluster.is_tight else 'high'} variance"]
    if cluster.is_centred is not None:
        terms.append(f"{'low' if cluster.is_centred else 'high'} bias")
    # Diagnose may still find that variance is the larger of the two, which "low variance" would seem to deny.
    said = sentence(
        f"{cluster}: {'both terms are small' if cluster.is_tight and cluster.is_centred else listed(terms)}"
    )
    return [f"Each dart is one fit. {said}", said]


def of_terms_along_x(terms: Terms) -> Wordings:
    portrait = terms.portrait
    assert portrait
    large = {
        name: values
        for name, values in (("variance", portrait.variance), ("bias²", portrait.bias2))
        if values is not None and values.max() > _WORTH_SAYING * terms.total
    }
    peaks = [
        f"{name} is worst at {portrait.along} = {float(f'{portrait.x[values.argmax()]:.3g}'):g}"
        for name, values in large.items()
        if values.max() > _UNEVEN * values.min()
    ]
    if peaks:
        return [f"The error is uneven: {listed(peaks)}.", sentence(peaks[0])]
    return [f"The error is much the same all along {portrait.along}." if large else "There is little to remove."]


def of_map(shown: int | None, has_truth: bool) -> Wordings:
    if shown == 1:
        return ["One training set, and the boundary that is fitted to it."]
    if shown or not has_truth:
        return ["Where fits to different sets give different labels, that is variance."]
    return [
        "Where the fits differ is variance. The gap between the usual boundary and the best one, Bayes's, is bias.",
        "Where the fits differ is variance. The gap from usual fit to Bayes is bias.",
    ]


def of_costs(terms: Terms) -> Wordings:
    if "bias" not in terms.parts:
        return ["A term costs the most where it is large and points are common."]
    if terms.of("variance_helpful") > _WORTH_SAYING * terms.total:
        return ["Where the usual fit is wrong, variance helps: a fit that strays is right."]
    return ["Variance harms where the usual fit is right: a fit that strays is wrong."]


def of_coefficients(found: "Coefficients", penalty: float) -> Wordings:
    trade = "A stronger penalty narrows the spread (variance), but shrinks the average (bias)."
    brief = "More penalty: less spread (variance), more shrinkage (bias)."
    dropped = found.dropped[found.experiment.values.index(penalty)]
    if found.is_irrelevant.any() and (share := dropped[found.is_irrelevant].mean()):
        return [
            f"{brief} Here {share:.0%} of the irrelevant ones are exactly 0.",
            f"{share:.0%} of the irrelevant are 0. A penalty trades variance for bias.",
            brief,
        ]
    return [trade, brief]


def of_likeness(found: dict[float, Likeness], cursor: float, bagging: float | None) -> Wordings:
    """`bagging` is the value at which every feature is tried."""
    general = "Averaging removes only the variance that the trees do not share."
    if cursor not in found:
        return [general]
    said = f"These trees are correlated by {found[cursor].correlation:.2f}"
    if bagging in found and bagging != cursor:
        said += f", and bagging's by {found[bagging or 0].correlation:.2f}"
    return [f"{said}. {general}", f"{said}. That share stays.", f"{said}."]


def of_learning(curve: "LearningCurve") -> Wordings:
    experiment = curve.experiment
    if curve.outlooks:
        metric, (twice, *_, most) = experiment.metric, curve.outlooks
        now, then = metric.shown(curve.rows[-1].validation, curve.rows[-1].unsettled), metric.shown(twice.likely)
        if now == then:
            return [f"Twice the rows should leave {metric.spoken} at about {now}."]
        said = f"twice the rows should take {metric.spoken} from {now} to {then}"
        return [sentence(f"{said}, and {most.times}× to {metric.shown(most.likely)}"), sentence(said)]
    here = next((row for row in curve.rows if row.size == experiment.points), curve.rows[-1])
    last = curve.rows[-1]
    first = curve.rows[0] if here is last else here
    errors = f"{rounded(first.validation, first.unsettled)} to {rounded(last.validation, last.unsettled)}"
    return [f"From {first.size:,} to {last.size:,} {experiment.source.unit}, validation error goes from {errors}."]


def of_levers(found: "Levers") -> Wordings:
    terms = [term for term in found.terms if term not in ("noise", "total")]
    falls = {LABELS.get(term, term): [each.move.name for each in found.effects if each.lowers(term)] for term in terms}
    said = [
        sentence(f"{term} falls with {names[0] if len(names) == 1 else f'{len(names)} of the levers'}")
        for term, names in falls.items()
        if names
    ]
    return [" ".join(said) or f"No lever surely lowers {listed(falls, 'or')}."]


def of_selection(found: "Selection") -> Wordings:
    axis, pick = found.experiment.axis, found.picks.get("cv")
    if pick is None or axis.is_fixed:
        return ["Cross-validation has nothing to choose between."]
    said = f"Cross-validation picks {axis.name(pick)}."
    if found.truly_best is None:
        others = [
            f"{CRITERIA[name]} {exact(own)}"
            for name in ("aic", "bic")
            if (own := found.picks.get(name)) is not None and own != pick
        ]
        return [*only_if(others, f"{said} Others disagree: {listed(others)}."), said]
    truly = "That is truly the best" if found.truly_best == pick else f"The truly best is {exact(found.truly_best)}"
    return [f"{said} {truly}, for this dataset.", said]


def of_tournament(found: "Tournament") -> Wordings:
    rules = [each for name, each in found.at(found.experiment.points).items() if name in CRITERIA]
    ranked = sorted(rules, key=lambda each: each.worst_tenth)
    if len(ranked) < 2 or ranked[0].worst_tenth == ranked[-1].worst_tenth:
        return ["The rules do equally well here."]
    safest, riskiest = (CRITERIA[each.criterion] for each in (ranked[0], ranked[-1]))
    return [f"On unlucky datasets, {safest} does best and {riskiest} does worst."]


def of_three_fits(shown: list[str]) -> Wordings:
    faults = {"Too rigid": "misses the shape: bias", "Too flexible": "chases the noise: variance"}
    said = [f"{name} {fault}." for name, fault in faults.items() if name in shown]
    said += [f"Nothing here is {name.lower()}." for name in faults if name not in shown]
    return [" ".join(said)]
