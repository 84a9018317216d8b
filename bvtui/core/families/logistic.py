"""Logistic regression on powers of the features, by Newton's method on every set at once."""

from functools import cache, partial
from itertools import combinations_with_replacement

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Options, Situation, Size
from bvtui.core.families.linear import legendre
from bvtui.core.jobs import stop_if_abandoned
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import ANY_POWER, Array, Fits, Stack, Values

# A Gaussian prior keeps the fit finite when the classes separate. A standardised column's coefficient has this
# variance, divided by the number of columns up to its own degree. So each model holds those of lower degree.
SPREAD = 16.0
_ON_THE_INTERCEPT = 1e-4  # a penalty too faint to matter, except that a missing class then has a finite fit
_MOST_UNKNOWNS = 200  # Newton's method solves a system of this size. With more, scikit-learn's is the faster.
_DONE = 1e-3  # a step that promises less than this is the last: the next would be about its square


def columns(u: Array, degree: int) -> Array:
    """(..., m, d) → (..., p, m), lowest degree first. Two features get their products too; more would have too many.

    High powers would explode outside the range that was scaled, so there they are held level.
    """
    powers = legendre(u.clip(-1, 1), (ANY_POWER,) * u.shape[-1], degree)
    if u.shape[-1] == 2:
        pairs = [(total - k, k) for total in range(degree + 1) for k in range(total + 1)]
        first, second = np.array(pairs).T
        powers = powers[..., (2 * first - 1).clip(0), :] * powers[..., 2 * second, :]
    powers[..., 1 : 1 + u.shape[-1], :] = u.swapaxes(-1, -2)
    return powers


def column_count(features: int, degree: int) -> int:
    return (degree + 1) * (degree + 2) // 2 if features == 2 else 1 + features * degree


def prior_variances(features: int, degree: int) -> Array:
    """For each column. The intercept's is a placeholder."""
    counts = np.array([column_count(features, each) for each in range(degree + 1)])
    return np.append(1, (SPREAD / (counts[1:] - 1)).repeat(np.diff(counts)))


@cache
def _contrasts(responses: int) -> Array:
    """From the free sets of coefficients to each response's log odds. With several classes, those sum to zero."""
    return np.ones((1, 1)) if responses == 1 else np.linalg.eigh(1 / responses - np.eye(responses))[1][:, :-1]


def _chances(odds: Array) -> Array:
    """From log odds (B, R, ...), which it overwrites."""
    if odds.shape[1] == 1:
        odds *= 0.5
        np.tanh(odds, out=odds)
        odds *= 0.5
        odds += 0.5
        return odds
    odds -= odds.max(1, keepdims=True)
    np.exp(odds, out=odds)
    odds /= odds.sum(1, keepdims=True)
    return odds


class LogisticFits(Fits):
    def __init__(self, stack: Stack, path: Values, options: Options) -> None:
        super().__init__()
        self.basis = partial(columns, degree=int(max(path)))
        self.x, self.own = stack.x, self.basis(stack.x)
        centre = self.own.mean(-1, keepdims=True)
        centre[:, 0] = 0
        design = self.own - centre
        spread = np.einsum("bpn,bpn->bp", design, design)[..., None] ** 0.5 / design.shape[-1] ** 0.5
        spread[spread < 1e-9] = np.inf
        spread /= prior_variances(stack.x.shape[2], int(max(path)))[:, None] ** 0.5  # which leaves a prior of 1 on each
        design /= spread

        (sets, responses, _), solved = stack.y.shape, {}
        weights = np.zeros((sets, responses, design.shape[1]))
        for degree in sorted(path):  # each starts from the one before
            count = column_count(stack.x.shape[2], int(degree))
            solve = newton if count * responses <= _MOST_UNKNOWNS else _by_scikit_learn
            weights[..., :count] = solve(design[:, :count], stack.y, weights[..., :count])
            solved[degree] = weights / spread.swapaxes(1, 2)
        self.coefficients = np.stack([solved[degree] for degree in path], axis=2)  # (B, R, C, p)
        self.coefficients[..., :1] -= self.coefficients @ centre[:, None]

    def predict(self, at: Array) -> Array:
        basis = self.own if at is self.x else self.basis(at)
        if len(basis) > 1 or len(self.x) == 1:
            return _chances(self.coefficients @ basis[:, None])
        # Many fits on one map are averaged, so single precision loses nothing.
        odds = self.coefficients.reshape(-1, basis.shape[1]).astype(np.float32) @ basis[0].astype(np.float32)
        return _chances(odds.reshape(*self.coefficients.shape[:-1], -1))


def newton(design: Array, y: Array, start: Array) -> Array:
    """Coefficients (B, R, p) on a design (B, p, n) whose first column is 1. The others have a prior variance of 1."""
    contrasts, count = _contrasts(y.shape[1]), design.shape[1]
    stiffness = np.r_[_ON_THE_INTERCEPT, np.ones(count - 1)]
    ridge = np.diag(np.tile(stiffness, contrasts.shape[1]))
    found, which, weights = np.empty_like(start), np.arange(len(y)), start.copy()
    design, y = design.astype(np.float32), y.astype(np.float32)
    least, step = np.full(len(y), np.inf), np.zeros_like(start)
    for _ in range(200):
        stop_if_abandoned()
        odds = weights.astype(np.float32) @ design
        loss = _log_loss(odds, y) + np.einsum("brp,brp,p->b", weights, weights, stiffness / 2)
        chances = _chances(odds)
        slope = (contrasts.T @ ((y - chances) @ design.swapaxes(1, 2) - weights * stiffness)).reshape(len(y), -1, 1)
        onward = np.linalg.solve(_curvature(design, chances, contrasts) + ridge, slope)
        # After a step that overshot, it goes half of the way back.
        overshot = loss > least * (1 + 1e-5)
        step = np.where(overshot[:, None, None], step / 2, contrasts @ onward.reshape(len(y), -1, count))
        weights += np.where(overshot[:, None, None], -step, step)
        found[which], least = weights, np.minimum(least, loss)
        if not (goes_on := overshot | ((onward * slope).sum((1, 2)) > _DONE)).any():
            break
        if not goes_on.all():
            which, weights, design, y, least, step = (
                each[goes_on] for each in (which, weights, design, y, least, step)
            )
    return found


def _log_loss(odds: Array, y: Array) -> Array:
    if odds.shape[1] == 1:
        normaliser = np.maximum(odds, 0) + np.log(1 + np.exp(-np.abs(odds)))
    else:
        most = odds.max(1, keepdims=True)
        normaliser = most + np.log(np.exp(odds - most).sum(1, keepdims=True))
    return np.asarray(normaliser.sum((1, 2)) - np.einsum("brn,brn->b", odds, y))


def _curvature(design: Array, chances: Array, contrasts: Array) -> Array:
    """The Hessian of the log loss, with a block for each pair of contrasts."""
    across = design.swapaxes(1, 2)
    if contrasts.size == 1:
        return np.asarray((design * (chances * (1 - chances))) @ across)
    contrasts = contrasts.astype(np.float32)
    (sets, count, _), free, means = design.shape, contrasts.shape[1], contrasts.T @ chances
    blocks = np.empty((sets, free, count, free, count), np.float32)
    for i, j in combinations_with_replacement(range(free), 2):
        covariance = (contrasts[:, i] * contrasts[:, j]) @ chances - means[:, i] * means[:, j]
        blocks[:, i, :, j] = blocks[:, j, :, i] = (design * covariance[:, None]) @ across
    return blocks.reshape(sets, free * count, -1)


def _by_scikit_learn(design: Array, y: Array, start: Array) -> Array:
    from sklearn.linear_model import LogisticRegression

    found = np.zeros((len(y), max(y.shape[1], 2), design.shape[1]))
    found[..., 0] = -50  # for a class that the set lacks
    for own, rows, indicators in zip(found, design, y, strict=True):
        stop_if_abandoned()
        labels = indicators.argmax(0) if len(indicators) > 1 else indicators[0].round().astype(int)
        own[(present := np.unique(labels))] = 0
        if len(present) > 1:
            model = LogisticRegression(max_iter=5_000).fit(rows[1:].T, labels)
            own[present[-len(model.coef_) :]] = np.column_stack([model.intercept_, model.coef_])
    return found if y.shape[1] > 1 else np.diff(found, axis=1)


def cost(size: Size, options: Options) -> Cost:
    counts = [column_count(size.features, int(degree)) for degree in size.path]
    seconds = sum(count * (size.points + count) * min(count + 20, 80) * 5e-10 for count in counts)
    return Cost(seconds + len(counts) * size.places * 3e-9, 3 * max(counts) * size.points)


def suited_to(family: Family, situation: Situation) -> Family:
    highest = min(situation.highest_power, 3 if situation.is_wide_table else 6)
    return family.with_path(family.capacity.path[:highest])


FAMILY = Family(
    "logistic",
    "Logistic regression on powers of the features, for labels.",
    Axis("degree", Number(1, 12, whole=True), (1, 2, 3, 4, 5, 6), 1),
    LogisticFits,
    cost,
    scaling="range",
    suited_to=suited_to,
    needs_labels=True,
    hugs_its_points="never",
)
