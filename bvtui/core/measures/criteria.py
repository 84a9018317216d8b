"""AIC, AICc, BIC and cross-validation along a capacity path, for a stack of datasets.

The likelihood and the parameter count follow R: the count includes the intercept and σ.
"""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from bvtui.core.dataset import Dataset, chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family
from bvtui.core.jobs import Job, Progress, stage
from bvtui.core.measures.folds import Split, Validation, cross_validate
from bvtui.core.measures.holdout import trial
from bvtui.core.randomness import Purpose, stream
from bvtui.core.stacks import Array, Fits, Values

CRITERIA = {"aic": "AIC", "aicc": "AICc", "bic": "BIC", "cv": "k-fold", "cv_1se": "1-SE rule", "loo": "leave-one-out"}
CONVENTION = "R's: Gaussian likelihood, with the intercept and σ counted as parameters"

_REFIT_SECONDS = 5


@dataclass(frozen=True, eq=False)
class Assessment:
    """Every array is (B, C), with NaN where a figure is undefined."""

    columns: dict[str, Array]
    perfect: Array  # no error at all, with points to spare: the likelihood is infinite, and wins
    validation: Validation
    left_out: dict[float, str]
    failed: dict[float, str]  # capacities that lack some figure because a fit failed
    missing: dict[str, str]  # criteria that do not apply at all, with the reason
    predictions: Array | None  # (B, R, C, m) at the places asked for

    def picks(self, rigid_first: Array) -> dict[str, Array]:
        """Each criterion's choice in each dataset as an index into the path, or -1. Ties go to the more rigid."""
        scores = {name: self.columns[name][:, rigid_first] for name in CRITERIA if name != "cv_1se"}
        for name in ("aic", "aicc", "bic"):
            scores[name] = np.where(self.perfect[:, rigid_first], -1e300, scores[name])
        lowest = np.nan_to_num(scores["cv"], nan=np.inf).argmin(1)[:, None]
        bar = np.take_along_axis(scores["cv"] + self.columns["cv_se"][:, rigid_first], lowest, 1)
        scores["cv_1se"] = np.where(scores["cv"] <= bar, 0, np.nan)
        return {
            name: np.where(
                np.isnan(scores[name]).all(1), -1, rigid_first[np.nan_to_num(scores[name], nan=np.inf).argmin(1)]
            )
            for name in CRITERIA
        }


def information_criteria(train: Array, dof: Array, n: int) -> dict[str, Array]:
    """From the mean squared error on the `n` training points, and the fit's degrees of freedom."""
    deviance = n * (np.log(2 * np.pi * np.where((train > 0) & (dof < n), train, np.nan)) + 1)
    d = dof + 1  # σ is estimated too
    aic = deviance + 2 * d
    aicc = aic + 2 * d * (d + 1) / np.where(n - d - 1 > 0, n - d - 1, np.nan)
    return {"deviance": deviance, "aic": aic, "aicc": aicc, "bic": deviance + d * np.log(n)}


def assess(
    dataset: Dataset, family: Family, path: Values, splits: list[Split], seed: int, at: Array | None = None
) -> Job[Assessment]:
    validation = yield from stage(cross_validate(dataset, family, path, splits, seed, scored=1), 0, 2)
    n, rng = dataset.points, stream(seed, Purpose.WHOLE_FITS)
    stack, transform = dataset.prepare(*dataset.take(np.arange(n)[None], family.scaling), family.scaling, rng)
    fits = family.fit(stack, path)
    fitted, *rest = fits.predict_each(stack.x, *([] if at is None else [transform(at[None])]))
    train = dataset.loss.score(dataset.loss.bounded(fitted), stack.y[:, :, None]).mean(-1)
    train[train < dataset.round_off] = 0

    missing: dict[str, str] = {}
    dof = None if dataset.loss.why_no_likelihood else fits.degrees_of_freedom()
    if dof is None:
        dof = np.full(train.shape, np.nan)
        reason = dataset.loss.why_no_likelihood or f"{family.name} has no defensible count of parameters"
        missing = dict.fromkeys(("aic", "aicc", "bic"), reason)
    try:
        loo = yield from stage(_leave_one_out(dataset, family, path, fits, validation.failed, rng), 1, 2)
    except BadInput as reason_for_none:
        loo, missing["loo"] = np.full(train.shape, np.nan), str(reason_for_none)
    columns = {
        "dof": dof,
        "train": train,
        **information_criteria(train, dof, n),
        "cv": validation.error,
        "cv_se": np.where(np.isnan(validation.error), np.nan, validation.standard_error),
        "loo": loo,
    }
    # A fit to all the rows that fails costs only its training error, if the folds could be fitted.
    left_out = fits.left_out | {value: reason for value, reason in fits.failed.items() if value in validation.failed}
    supported = np.array([value not in left_out for value in path])
    columns = {name: np.where(supported, column, np.nan) for name, column in columns.items()}
    return Assessment(
        columns=columns,
        perfect=(columns["train"] == 0) & (dof < n),
        validation=validation,
        left_out=left_out,
        failed={value: reason for value, reason in (fits.failed | validation.failed).items() if value not in left_out},
        missing=missing,
        predictions=rest[0] if rest else None,
    )


def _leave_one_out(
    dataset: Dataset, family: Family, path: Values, fits: Fits, failing: Container[float], rng: np.random.Generator
) -> Job[Array]:
    """By the hat-matrix shortcut where that is exact, and by refitting for the points where it is not."""
    datasets, responses, n = dataset.y.shape
    # Scaling, gap-filling and clipping all depend on the point left out, unless the range is known.
    exact = dataset.span or (family.scale_free and not dataset.loss.of_labels and not np.isnan(dataset.x).any())
    residuals = fits.leave_one_out() if exact else None
    if residuals is None:
        loss = np.full((datasets, len(path), n), np.nan)
    elif dataset.loss.of_labels:
        actual = dataset.y[:, :, None]
        loss = dataset.loss.score(dataset.loss.bounded(actual - residuals), actual)
    else:
        loss = (residuals**2).sum(1)
    wanted = [value not in fits.left_out for value in path]
    todo = np.flatnonzero(np.isnan(loss[:, wanted]).any((0, 1)))
    size = dataset.size(n - 1, 2, path)
    if family.cost(size).seconds * len(todo) * responses > _REFIT_SECONDS:
        raise BadInput(f"no exact shortcut applies, and {n:,} refits would take too long")
    step = chunk_size(family, size, len(todo), datasets * responses)
    for start in range(0, len(todo), step):
        out = todo[start : start + step, None]
        others = np.arange(n - 1) + (np.arange(n - 1) >= out)
        tried = trial(dataset, family, path, others, out, rng, scored=1)
        loss[..., out[:, 0]] = tried.losses.reshape(datasets, len(out), -1).swapaxes(1, 2)
        loss[:, [value in tried.fits.left_out for value in path]] = np.nan
        for value, reason in tried.fits.failed.items():
            if value not in failing and value not in fits.failed:
                raise BadInput(reason)
        yield Progress((start + len(out)) / len(todo))
    loss[loss < dataset.round_off] = 0
    return np.asarray(loss.mean(-1))
