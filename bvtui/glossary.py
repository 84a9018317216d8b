"""A short definition of every term that the screen uses, and how to read each page."""

import re
from collections.abc import Iterable

from bvtui.core.measures.losses import Loss

# The most basic come first.
WORDS = {
    "bias²": "How far the average fit is from the truth, squared. A model that is too rigid has a lot.",
    "variance": "How much the fit changes from one training set to the next. A model that is too flexible has a lot.",
    "noise": "The scatter of the data around the truth. No model can predict it, so it cannot be removed.",
    "total": "The error to expect on new data: bias² + variance + noise.",
    "error": "The mean squared distance between predictions and what is observed.",
    "truth": "The function that makes the data. A simulation knows it; with real data nobody does.",
    "fit": "The curve that a model gives for one training set.",
    "average": "The mean of the fits to many training sets.",
    "training set": "The points that a model is fitted to. A simulation can draw as many sets as it likes.",
    "capacity": "How freely a model can bend: from rigid, like a straight line, to flexible.",
    "degree": "A polynomial's highest power, and so its capacity. Degree 1 is a straight line.",
    "polynomial": "A weighted sum of 1, x, x² and so on, fitted by least squares.",
    "family": "A kind of model, such as polynomials or trees, at all of its capacities.",
    "best": "The capacity with the lowest error on new data.",
    "dart": "One fit, placed by its errors at A and B. The patch on the board holds two darts in three.",
    "probe": "One of the two places on x, A and B, where the dartboard checks each fit.",
    "unsettled": "Too wild to trust, and striped or marked ?. It rests on a few wild fits; w says more.",
    "median": "The middle value, which a few wild fits cannot move. A typical error is the median fit's.",
    "pinned": "An earlier experiment, kept with b or v to compare with.",
    "log": "An axis on which each step multiplies, so that small and large errors both show.",
    "training error": "The error on the very points that were fitted. It flatters the model.",
    "validation error": "The error on points that were held out of the fit.",
    "gap": "Validation error less training error. A big one is a sign of variance.",
    "floor": "The least error possible on new data: the noise, σ². Training error can go below it, by fitting noise.",
    "limit": "The value at which the flowchart's answer changes.",
    "re-check": "The errors are too good, or too odd, to be honest. Look for a leak.",
    "leak": "Something in training that gives the validation answers away, such as a repeated row.",
    "target": "The column that a model predicts.",
    "split": "How the rows are parted into those for training and those for validation.",
    "metric": "How predictions are scored, such as mse: the mean squared error.",
    "remedy": "A change that might lower the error. Each is tried by fitting again.",
    "lever": "A change to the data or the model that moves one of the terms.",
    "feature": "An input that a model predicts from.",
    "hidden feature": "An input that moves y but that the model is not given. Until it is seen, it counts as noise.",
    "irrelevant feature": "An input that has nothing to do with y. A model can only fit noise with it.",
    "parameter": "A number that fitting chooses, such as one of a polynomial's coefficients.",
    "regularise": "To make a model less flexible, usually by a penalty on large coefficients.",
    "penalty": "How much large coefficients count against a fit. A larger one makes the model more rigid.",
    "ridge": "Least squares with a penalty on the squares of the coefficients.",
    "lasso": "Least squares with a penalty on the sizes of the coefficients, the L1 penalty. It sets some to exactly "
    "0.",
    "coefficient": "The weight that a fit gives to a feature, or to a power of one.",
    "spline": "A smooth curve that pays a penalty for every bend. Its degrees of freedom are its capacity.",
    "knn": "Predicts the mean of the k nearest training points. A small k is flexible.",
    "tree": "Cuts the features into boxes, and predicts the mean of each. A stump has one cut.",
    "depth": "The most cuts on the way to one of a tree's boxes. A deep tree is flexible.",
    "bagging": "Averaging models fitted to resamples of one training set.",
    "forest": "Bagged trees that each try only some of the features at a split, so that they differ more.",
    "features per split": "How many features a forest's tree may choose among at each split.",
    "correlation": "How closely two things move together, from 0 for not at all to 1 for exactly. It is written ρ.",
    "logistic": "Logistic regression: it predicts a label's chance from a weighted sum of the features.",
    "Gaussian process": "A flexible, smooth model. It is tried on a table to see how low the error can go.",
    "member": "One of the models that bagging averages.",
    "boosting": "Adding up small trees, each fitted to what the others got wrong.",
    "round": "One more tree added in boosting. To stop early is to take fewer.",
    "random-features": "A weighted sum of random waves. With enough of them it passes through every point.",
    "learning curve": "Training and validation error as the training set grows.",
    "cross-validation": "Holding out each part of the data in turn, fitting the rest, and averaging the errors.",
    "fold": "One of the parts that cross-validation holds out. With k of them it is called k-fold.",
    "leave-one-out": "Cross-validation that holds out one point at a time: LOO for short.",
    "standard error": "How far an average is likely to be off by chance: se for short.",
    "1-SE rule": "Picks the simplest model within one standard error of the best cross-validation score.",
    "true error": "The error of this one fit on new data, which only a simulation can know.",
    "truly best": "The capacity whose fit to this very dataset has the lowest true error.",
    "misfit": "−2 log L, where L is the likelihood. It falls as the fit comes closer to the training points.",
    "dof": "Degrees of freedom: how many parameters a fit effectively has.",
    "criteria": "Rules for picking a capacity from one dataset, such as AIC or cross-validation.",
    "AIC": "The misfit plus a charge of 2 for each parameter.",
    "AICc": "AIC with a higher charge, which matters when there are few points.",
    "BIC": "The misfit plus a charge of log(points) for each parameter.",
    "tournament": "Every rule picks on many datasets, and is scored by the true error of its picks.",
    "cross term": "A product of two different legs of a miss, such as 2εb. Each averages zero.",
    "Brier score": "Squared error for labels: of the predicted probability, against 1 or 0.",
    "RMSE": "The root of the mean squared error, which is in the target's own units.",
    "AUC": "The chance that a row with the label is ranked above one without it. A blind guess gets 0.5.",
    "recalibrate": "To rescale predicted chances, so that of the rows given 30%, about 30% have the label.",
    "held-out": "Of rows: predicted by a fit that was not trained on them.",
    "forecast": "The score that more rows should give, read from how the learning curve has fallen so far.",
    "likely bias": "On a table, the error that is neither variance nor floor. The part seen is what a remedy removed.",
    "error rate": "The share of rows that are given the wrong label.",
    "class": "One of the labels that a point can have.",
    "Bayes": "The best possible labelling, from the true chances. Its error rate is the noise in a world of labels.",
    "usual fit": "At each place, the label that most of the fits give. With labels, bias is its error beyond the "
    "noise.",
    "harmful": "Variance where the usual fit is right, so that a fit which strays from it is wrong.",
    "helpful": "Variance where the usual fit is wrong, so that a fit which strays from it may be right.",
    "disagree": "A fit disagrees where it does not give the usual label.",
    "overlap": "How far the classes spread into each other.",
    "balance": "The share of the points that are in class 1.",
}
# What some of them mean instead, where the target is labels.
FOR_LABELS = {
    "bias²": "In the Brier score: how far the average predicted chance is from the true one, squared.",
    "noise": "The error that is left even with the true chances, because the classes overlap: the Bayes error.",
    "total": "The error to expect on new data: bias + variance + noise.",
    "error": "The share of wrong labels or, in the Brier score, the squared distance of the chances from them.",
    "truth": "The chance of each class at every place. A simulation knows it; with real data nobody does.",
    "fit": "What a model gives for one training set: a chance for each class, and so a label, at every place.",
    "floor": "The least error possible on new data: the noise.",
    "probe": "One of the two places on the map, A and B, where the dartboard checks each fit.",
    "knn": "Gives the label that most of the k nearest training points have. A small k is flexible.",
    "tree": "Cuts the features into boxes, and gives each its commonest label. A stump has one cut.",
}
_OF_THE_ERROR_RATE = {
    "bias": "The error that the usual fit makes beyond the noise. A model that is too rigid has a lot.",
    "variance": "The error that single fits add by straying from the usual fit: the harmful part less the helpful.",
}


def words_for(loss: Loss) -> dict[str, str]:
    words = WORDS | FOR_LABELS if loss.of_labels else WORDS
    if not loss.is_rate:
        return words
    return _OF_THE_ERROR_RATE | {word: meaning for word, meaning in words.items() if word not in ("bias²", "variance")}


# Other spellings that count as the word being on the screen.
_ALSO = {
    "bias²": "bias",
    "bias": "bias²",
    "average": "mean",
    "training set": "sets?",
    "capacity": "rigid|flexible",
    "dart": "dartboard|bullseye",
    "probe": "at A",
    "training error": "training",
    "validation error": "(?<!-)validation",
    "unsettled": "too wild",
    "remedy": "remedies",
    "median": "typical",
    "hidden feature": "hidden to seen",
    "knn": "k(?!-)",
    "tree": "stump",
    "bagging": "bag",
    "round": "stop early",
    "correlation": "ρ|correlated|corr",
    "features per split": "per split",
    "dof": "degrees of freedom",
    "lasso": "L1",
    "irrelevant feature": r"junk\d*|irrelevant",
    "leave-one-out": "LOO",
    "standard error": "se",
    "misfit": "log ?L",
    "cross term": "2εb",
}

HOW_TO_READ = {
    "explore": "The model is fitted to many training sets. Bias² is how far the average fit is from the truth, "
    "variance is how much the fits differ, and noise is what no model can remove.",
    "fits": "The shading is where the fits to different training sets run. The dartboard checks each fit at A and B. "
    "Space deals the sets one at a time.",
    "along": "Bias² and variance are averages over x. Here they are at each x, one on top of the other. Noise is left "
    "out.",
    "three": "One training set, fitted at three capacities. Under each is the error of a typical such fit on new data.",
    "coefficients": "Each line is a coefficient's average over the training sets, and the shade around it is its "
    "spread. To the left the penalty is stronger: the spread narrows, and the average falls short of the truth.",
    "trees": "Each bar is the variance of a single tree. Averaging many trees removes only the part that they do not "
    "share. Trying fewer features makes them less alike, at some cost in bias.",
    "truths": "Your model and settings, on three truths. Above are the fits to each, and below them the error at every "
    "capacity. The more the truth bends, the more capacity pays.",
    "rate": "The model is fitted to many training sets. Noise is the Bayes error. Bias is what the usual fit adds to "
    "that, and variance is what single fits add by straying from it, which can help.",
    "map": "Each fit gives a label at every place. Where they differ, the map is shaded. The usual fit's boundary is "
    "where the vote is even, and the Bayes boundary is the best possible. Space deals the sets one at a time.",
    "table map": "Each fit is to a part of the rows, and gives a label at every place. Any other features are filled "
    "in from the nearest rows. The setting map picks the two that are shown.",
    "costs": "Each term at each place, weighted by how common points are there. Bias is where the usual fit gives the "
    "wrong label. There variance helps, and elsewhere it harms.",
    "chances": "Each dart is one fit. Across is its error in the chance that it gives to the likeliest class at A, "
    "and up is the same at B. A chance can be far off, and the label still right.",
    "rows": "With several features there is no one x to draw fits along. So each row is shown as it was predicted when "
    "held out, and the learning curve goes on to what more rows should give.",
    "darts": "Each dart is one fit. Across is its error at A, and up its error at B. The cluster's offset from the "
    "bullseye is bias, and its scatter is variance.",
    "boards": "Each board is a real experiment in the textbook world, whatever your own settings are.",
    "diagnose": "Training error is on the points fitted, and validation error on others. The floor is the least error "
    "possible. Each remedy is tried by refitting: Enter applies it, and u undoes it.",
    "numbers": "Type your model's scores on its training rows and on held-out rows. The floor is the best score that "
    "any model could get.",
    "levers": "Each row makes one change and refits. A bar to the left is a fall in that term. A row that says 'from' "
    "starts there, and not from your model.",
    "learning": "The same model on more and more data. The gap between the errors closes, and both level off at bias² "
    "+ noise. On few points, training error is under even the floor.",
    "select": "With one dataset and no truth, which capacity? Cross-validation holds points out. AIC and BIC charge "
    "for each parameter. The simulator knows which was truly best.",
    "folds": "The points are dealt into folds. Each is held out in turn, and the mean of their errors is the "
    "cross-validation score.",
    "tournament": "Each rule picks a capacity on many datasets, and is scored by that fit's true error. The truly best "
    "capacity differs from one dataset to the next.",
    "hand": "The sum at one x, small enough to check on paper. Variance is the mean of the predictions' squared "
    "distances from their own mean.",
    "derivation": "A miss is the sum of three legs. Its square is three squares and three cross terms. Averaged over "
    "many misses, only the squares are left.",
    "case": "Judge from the three numbers, the fit and the learning curve, as you would have to at work.",
    "own": "These are the points that you were dealt, and the curve that is fitted to them. The truth is hidden.",
    "class": "Each student has one fit, and one dart. Their spread is variance, and their average's miss is bias.",
}


def words_in(text: str, words: Iterable[str] = WORDS) -> list[str]:
    def is_used(word: str) -> bool:
        return bool(re.search(rf"(?<!\w)({re.escape(word)}s?|{_ALSO.get(word, '(?!)')})(?!\w)", text, re.IGNORECASE))

    return list(filter(is_used, words))
