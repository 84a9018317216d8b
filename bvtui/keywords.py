"""The keywords of the Python interface, so that an editor can complete them.

Made by `python -m tests.manual`. Change the settings, not this file.
"""

# ruff: noqa: E501
# fmt: off
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict


class Keywords(TypedDict, total=False):
    preset: str | None
    truth: str | None
    data: object
    target: str | None
    features: Iterable[object] | str | None
    exclude: Iterable[object] | str | None
    categories: Iterable[object] | str | None
    map: Iterable[object] | str | None
    points: int | None
    noise: float | None
    correlation: float | None
    overlap: float | None
    balance: float | None
    noise_shape: Literal["gaussian", "heavy", "growing"] | None
    inputs: Literal["random", "grid"] | None
    domain: Iterable[object] | str | None
    irrelevant: int | None
    hidden: float | None
    reveal: bool | None
    labels: bool | None
    group: str | None
    time: str | None
    header: int | str | None
    missing: Iterable[object] | str | None
    encoding: str | None
    decimal: Literal["point", "comma"] | None
    sheet: str | None
    family: Literal["polynomial", "spline", "ridge", "lasso", "logistic", "knn", "tree", "bagging", "forest", "boosting", "random-features"] | None
    estimator: object
    params: Mapping[str, object] | str | None
    capacity: object
    degree: int | None
    depth: float | str | None
    averaging: Literal["resample", "fresh"] | None
    trees: int | None
    rate: float | None
    over: str | None
    values: Iterable[object] | str | None
    sets: int | None
    seed: int | None
    sampling: Literal["mirrored", "textbook"] | None
    evidence: Literal["averaged", "dataset"] | None
    folds: int | None
    metric: Literal["mse", "rmse", "mae", "r2", "brier", "error", "accuracy", "log-loss", "auc", "f1"] | None
    floor: float | None
    leak: bool | None


class DiagnoseKeywords(Keywords, total=False):
    train: float | None
    validation: float | None
    validation_size: int | None


class ExploreKeywords(Keywords, total=False):
    page: str | None
    chart: str | None
    theme: str | None
    glyphs: str | None
