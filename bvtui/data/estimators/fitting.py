"""One fit of the user's estimator. This is the part that runs in a worker."""

import textwrap
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from bvtui.core.stacks import Array
from bvtui.data.estimators import paths
from bvtui.data.estimators.model import Model
from bvtui.data.estimators.quiet import quietly

_LARGEST_PREDICTION = 1e120


class Fit(NamedTuple):
    model: Model
    changes: dict[str, Any]
    x: Any
    y: Any
    places: list[Any]
    classes: tuple[Any, ...] = ()  # of the whole table, if the estimator is a classifier
    recodes: bool = False  # give it 0, 1, 2 in place of the labels
    last_is_drawn: bool = False  # the last place is only for a picture, so failing there is no failure
    sizes: tuple[float, ...] = ()  # depths or rounds to read from the fit, in place of its own predictions


class Outcome(NamedTuple):
    predictions: list[Array | None]  # (K, C, m) at each place: each output or class's probability, at each size
    failure: str = ""
    converged: bool = True


def run(fit: Fit) -> Outcome:
    with quietly() as warned, config_context(**fit.model.config):
        try:
            predictions = _fit_and_predict(fit)
        except (Exception, SystemExit) as error:  # the user's code may raise anything
            return Outcome([], _gist(error))
    return Outcome(predictions, converged=not any(issubclass(each, ConvergenceWarning) for each in warned))


def _gist(error: BaseException) -> str:
    said = str(error).strip().split("Stack trace")[0]
    if "Traceback (most recent call last)" in said:  # a search quotes its inner failures, with the cause last
        said = said.strip().splitlines()[-1]
    said = textwrap.shorten(said, 300, placeholder="...")
    return said if isinstance(error, ValueError) else f"{type(error).__name__}: {said}"


def _fit_and_predict(fit: Fit) -> list[Array | None]:
    predict = _classifier(fit) if fit.classes else _regressor(fit)

    def checked(at: object) -> Array:
        predicted = predict(at)
        if predicted.shape[-1] != _rows_in(at) or not (np.abs(predicted) < _LARGEST_PREDICTION).all():
            raise ValueError("it did not predict one finite number for each row")
        return predicted

    if not fit.last_is_drawn:
        return [checked(at) for at in fit.places]
    found: list[Array | None] = [*(checked(at) for at in fit.places[:-1]), None]
    with suppress(Exception):
        found[-1] = checked(fit.places[-1])
    return found


def _rows_in(x: Any) -> int:
    return int(x.shape[0]) if hasattr(x, "shape") else len(x)


def _fitted(fit: Fit, y: Any) -> Any:
    model = clone(fit.model.estimator)
    if fit.changes:
        model.set_params(**fit.changes)
    model.fit(fit.x, y)
    return model


def _answers(fit: Fit, model: Any, method: str, at: Any) -> list[Any]:
    return paths.read(model, method, at, fit.sizes) if fit.sizes else [getattr(model, method)(at)]


def _regressor(fit: Fit) -> Callable[[Any], Array]:
    model = _fitted(fit, fit.y)
    outputs = np.asarray(fit.y).size // _rows_in(fit.y)

    def predict(at: Any) -> Array:
        answers = np.asarray(_answers(fit, model, "predict", at), dtype=float)
        return np.moveaxis(answers.reshape(len(answers), -1, outputs), 2, 0)

    return predict


def _classifier(fit: Fit) -> Callable[[Any], Array]:
    place = {label: i for i, label in enumerate(fit.classes)}

    def codes(labels: Any) -> Array:
        return np.array([place[label] for label in pd.Series(np.asarray(labels).ravel()).tolist()])

    present, recoded = np.unique(codes(fit.y), return_inverse=True)
    # Most classifiers refuse a set with one class, where there is only one answer to give.
    model = _fitted(fit, recoded if fit.recodes else fit.y) if len(present) > 1 else None

    def predict(at: Any) -> Array:
        chances = np.zeros((len(fit.classes), len(fit.sizes) or 1, _rows_in(at)))
        if model is None:
            chances[present] = 1
        elif hasattr(model, "predict_proba"):
            order = present if fit.recodes or not hasattr(model, "classes_") else codes(model.classes_)
            chances[order] = np.moveaxis(np.asarray(_answers(fit, model, "predict_proba", at)), 2, 0)
        else:
            said = model.predict(at)
            chances[present[np.ravel(said)] if fit.recodes else codes(said), 0, np.arange(chances.shape[-1])] = 1
        return chances

    return predict
