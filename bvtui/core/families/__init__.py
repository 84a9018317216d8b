"""Kinds of model. Each is one file: a record, and a pure function from a stack of training sets to fits."""

from importlib import import_module

from bvtui.core.families.family import Family

# The files of this folder that define a FAMILY, in the order that they are offered.
_FILES = (
    "polynomial",
    "spline",
    "ridge",
    "lasso",
    "logistic",
    "knn",
    "tree",
    "bagging",
    "forest",
    "boosting",
    "random_features",
)
_REGISTERED: list[Family] = [import_module(f"{__name__}.{file}").FAMILY for file in _FILES]

FAMILIES = {family.name: family for family in _REGISTERED}
OPTIONS = {option.name: option for family in _REGISTERED for option in family.takes}
