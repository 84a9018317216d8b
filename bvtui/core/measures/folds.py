"""Cross-validation."""

import heapq
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from bvtui.core.dataset import MOST_CELLS, Dataset, chunk_size
from bvtui.core.errors import BadInput
from bvtui.core.families.family import Family
from bvtui.core.jobs import Job, Progress
from bvtui.core.measures.holdout import SCORED_ROWS, Fold, fold_of, padded, trial
from bvtui.core.randomness import Purpose, stream
from bvtui.core.stacks import Array, Values


class Split(NamedTuple):
    train: Array  # shuffled, group by group, so that any first part is a fair smaller set
    test: Array


def group_numbers(dataset: Dataset) -> Array:
    """Each row's group, numbered from 0."""
    if dataset.groups is None:
        return np.arange(dataset.points)
    return np.unique(dataset.groups, return_inverse=True)[1]


def make_folds(dataset: Dataset, count: int, seed: int) -> list[Split]:
    """`count` folds, or as many as there are groups. No group is ever on both sides of one."""
    if count * dataset.points > MOST_CELLS // 2:
        raise BadInput(
            f"folds must be at most {MOST_CELLS // 2 // dataset.points}, the limit for these rows, not '{count}'"
        )
    groups = group_numbers(dataset)
    rng = stream(seed, Purpose.FOLDS)
    shuffled = np.argsort(rng.permutation(groups.max() + 1)[groups], kind="stable")
    if dataset.times is None:
        fold = _deal(np.bincount(groups), count, rng)[groups][shuffled]
        splits = [Split(shuffled[fold != k], np.sort(shuffled[fold == k])) for k in range(fold.max() + 1)]
    else:
        # The later half is cut into blocks, and each is predicted from all that came before it.
        cuts = np.linspace(dataset.points // 2, dataset.points, count, endpoint=False).astype(int)
        starts = np.unique([*np.searchsorted(dataset.times, dataset.times[cuts]), dataset.points])
        splits = [
            Split(shuffled[(shuffled < a) & ~np.isin(groups[shuffled], groups[a:b])], np.arange(a, b))
            for a, b in pairwise(starts)
        ]
    splits = [split for split in splits if len(split.train)]
    if len(splits) < 2:
        raise BadInput("the rows cannot be cut into two folds: there are too few distinct groups, times or rows")
    return splits


def _deal(sizes: Array, count: int, rng: np.random.Generator) -> Array:
    """Each group's fold: largest groups first, each to the emptiest fold."""
    order = rng.permutation(len(sizes))
    order = order[np.argsort(-sizes[order], kind="stable")]
    fold, loads = np.zeros(len(sizes), dtype=int), [(0, k) for k in range(count)]
    for group, size in zip(order.tolist(), sizes[order].tolist(), strict=True):
        load, fold[group] = loads[0]
        heapq.heapreplace(loads, (load + size, loads[0][1]))
    return fold


@dataclass(frozen=True, eq=False)
class Validation:
    path: Values
    by_fold: Array  # mean loss, (B, C, F)
    weights: Array  # each fold's share in the whole, (F,)
    train: Array  # mean training error of the folds' fits, (B, C)
    error_rate: Array | None  # (B, C), for labels
    training_size: int
    left_out: dict[float, str]
    failed: dict[float, str]  # those left out because an estimator failed
    unconverged: dict[float, str]
    folds: dict[float, tuple[Fold, ...]]  # on a table, what was predicted at each capacity

    @property
    def error(self) -> Array:
        """(B, C); NaN where a capacity is left out."""
        supported = np.array([value not in self.left_out for value in self.path])
        return np.where(supported, self.by_fold @ self.weights, np.nan)

    @property
    def standard_error(self) -> Array:
        return fold_standard_error(self.by_fold)


def fold_standard_error(by_fold: Array) -> Array:
    """One fold alone shows none."""
    return np.asarray(by_fold.std(-1, ddof=by_fold.shape[-1] > 1) / by_fold.shape[-1] ** 0.5)


def rests_on_wild_folds(error: float, standard_error: float) -> bool:
    return standard_error > error / 2


def largest_first(splits: list[Split]) -> list[int]:
    """The order that folds are fitted in, by the size of their training sets."""
    return sorted(range(len(splits)), key=lambda k: -len(splits[k].train))


def cross_validate(
    dataset: Dataset,
    family: Family,
    path: Values,
    splits: list[Split],
    seed: int,
    scored: int = SCORED_ROWS,
    *,
    turns: range | None = None,
) -> Job[Validation]:
    """With `turns`, only the folds that come at those places in the order. They get the same seeds either way."""
    datasets, responses, _ = dataset.y.shape
    loss, train, wrong = np.zeros((3, datasets, len(splits), len(path)))
    left_out: dict[float, str] = {}
    failed: dict[float, str] = {}
    unconverged: dict[float, str] = {}
    kept: dict[int, list[Fold]] = {}
    rng, done, is_table = stream(seed, Purpose.FOLD_FITS), 0, dataset.rows is not None
    turns = turns or range(len(splits))
    order = largest_first(splits)[turns.start : turns.stop]
    rng.random(turns.start * datasets)
    # Folds with training sets of one size make one stack.
    for points, alike in groupby(order, key=lambda k: len(splits[k].train)):
        folds = list(alike)
        size = dataset.size(points, len(splits[folds[0]].test) + min(points, scored), path)
        step = chunk_size(family, size, len(order), datasets * responses)
        for chunk in (folds[i : i + step] for i in range(0, len(folds), step)):
            test, real = padded([splits[k].test for k in chunk])
            rows = np.array([splits[k].train for k in chunk])
            tried = trial(dataset, family, path, rows, test, rng, scored=scored, keep=is_table)
            shape, weights = (datasets, len(chunk), len(path), -1), real / real.sum(1, keepdims=True)
            loss[:, chunk] = np.einsum("bfcv,fv->bfc", tried.losses.reshape(shape), weights)
            train[:, chunk] = tried.train.reshape(shape[:-1])
            if dataset.loss.of_labels:
                wrong[:, chunk] = np.einsum("bfcv,fv->bfc", tried.mistakes.reshape(shape), weights)
            if is_table:
                kept |= {k: fold_of(dataset, tried, i, k, *splits[k]) for i, k in enumerate(chunk)}
            left_out |= tried.fits.left_out
            failed |= tried.fits.failed
            unconverged |= tried.fits.unconverged
            done += len(chunk)
            yield Progress(done / len(order))
    loss[loss < dataset.round_off], train[train < dataset.round_off] = 0, 0
    used = sorted(order)
    # A table's folds count equally, so that the result is the mean that scikit-learn gives. A world's points do.
    sizes = np.array([1 if is_table else len(splits[k].test) for k in used])
    weights = sizes / sizes.sum()
    return Validation(
        path=path,
        by_fold=loss[:, used].swapaxes(1, 2),
        weights=weights,
        train=train[:, used].mean(1),
        error_rate=wrong[:, used].swapaxes(1, 2) @ weights if dataset.loss.of_labels else None,
        training_size=round(float(np.mean([len(splits[k].train) for k in used]))),
        left_out=left_out | failed,
        failed=failed,
        unconverged=unconverged,
        folds={value: tuple(kept[k][i] for k in sorted(kept)) for i, value in enumerate(path)},
    )
