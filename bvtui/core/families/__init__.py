"""Kinds of model. Each is a small record and one pure function from a stack of training sets to fits."""

from bvtui.core.families.bagging import BAGGING
from bvtui.core.families.boosting import BOOSTING
from bvtui.core.families.knn import KNN
from bvtui.core.families.polynomial import POLYNOMIAL
from bvtui.core.families.random_features import RANDOM_FEATURES
from bvtui.core.families.ridge import RIDGE
from bvtui.core.families.tree import TREE

FAMILIES = {each.name: each for each in (POLYNOMIAL, RIDGE, KNN, TREE, BAGGING, BOOSTING, RANDOM_FEATURES)}
TREE_FAMILIES = (TREE.name, BAGGING.name, BOOSTING.name)
