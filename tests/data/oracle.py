"""bvtui's cross-validated error beside scikit-learn's, on the same folds."""

import warnings
from functools import partial

import numpy as np
import pytest
from sklearn.base import is_classifier
from sklearn.model_selection import cross_val_score

from bvtui.analyses.heats import own_score
from bvtui.analyses.lab import Lab
from bvtui.core.jobs import finish
from bvtui.core.measures.folds import make_folds
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment


def brier(labels):
    classes = np.unique(np.asarray(labels))

    def score(model, x, y):
        if hasattr(model, "predict_proba"):
            chances = model.predict_proba(x) @ (np.asarray(model.classes_)[:, None] == classes)
        else:
            chances = np.ravel(model.predict(x))[:, None] == classes
        errors = ((chances * 1.0 - (np.ravel(y)[:, None] == classes)) ** 2).sum(1).mean()
        return -errors / 2 if len(classes) == 2 else -errors

    return score


def scikit_learns(model, x, y, cv):
    with warnings.catch_warnings(action="ignore"):
        scoring = brier(y) if is_classifier(model) else "neg_mean_squared_error"
        return -cross_val_score(model, x, y, cv=cv, scoring=scoring, error_score="raise").mean()


def ours(model, **given):
    """The V that `diagnose` reports, without its other fits; the folds behind it; and the account."""
    settings = Settings.of({"estimator": model, "folds": 3} | given)
    experiment = Experiment.of(settings)
    alone = experiment.change(values=[experiment.capacity])
    folds = make_folds(alone.dataset, settings.folds, settings.seed)
    positions = partial(alone.source.positions, alone.dataset)
    cv = [(positions(np.sort(train)), positions(test)) for train, test in folds]
    return finish(own_score(Lab(), alone)).total, cv, " ".join(alone.notes)


def assert_conforms(model, x, y, **given):
    """`given` are bvtui's settings, if it is not to have the pair itself. Returns its account."""
    error, cv, account = ours(model, **given or {"data": (x, y)})
    assert error == pytest.approx(scikit_learns(model, x, y, cv), rel=1e-6)
    return account
