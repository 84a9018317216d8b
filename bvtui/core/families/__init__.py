"""Kinds of model. Each is one file: a record, and a pure function from a stack of training sets to fits."""

from bvtui.core.families import bagging, boosting, knn, polynomial, random_features, ridge, tree

_MODULES = (polynomial, ridge, knn, tree, bagging, boosting, random_features)

FAMILIES = {module.FAMILY.name: module.FAMILY for module in _MODULES}
OPTIONS = {option.name: option for family in FAMILIES.values() for option in family.takes}
