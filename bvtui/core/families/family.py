"""The record that describes a kind of model."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from bvtui.core.axis import Axis
from bvtui.core.levers import Lever
from bvtui.core.settings.kinds import Kind
from bvtui.core.stacks import Fits, Stack, Values

Scaling = Literal["range", "standard", "none", "rows"]
Options: TypeAlias = Mapping[str, Any]  # the value of each of a family's options, and the seed
# Among the options, it lets an estimator's shallower fits be read from a deeper one, which is not quite exact.
READ_PATHS = "read_paths"


class Option(NamedTuple):
    """A setting that only some families have. Declaring it here makes it a flag, a form row and a keyword."""

    name: str
    kind: Kind
    help: str
    default: Any = None  # None leaves it to each family
    unset: str = ""  # what the families then take, in words
    usual_values: Values = ()  # if it can be swept


class Situation(NamedTuple):
    """The data that a family is about to be fitted to."""

    points: int
    sweep_points: int  # in each of a sweep's training sets, which on a table are only a part of the rows
    features: int
    is_table: bool
    highest_power: int  # the most that the distinct values of any feature can support
    chosen: frozenset[str] = frozenset()  # the options that the user set
    of_labels: bool = False
    has_main_x: bool = True  # any other features of its world are extras, which enter a polynomial linearly
    spread: float = 1  # of y, roughly

    @property
    def is_wide_table(self) -> bool:
        return self.is_table and self.features > 1

    @property
    def is_wide(self) -> bool:
        return self.is_wide_table or not self.has_main_x


class Size(NamedTuple):
    """The job that one set poses."""

    points: int
    features: int
    places: int  # points to predict at
    path: Values


class Cost(NamedTuple):
    """Rough needs of one set. They size chunks and refuse hopeless work, and never touch a result."""

    seconds: float
    cells: float


def _unchanged(family: "Family", situation: Situation) -> "Family":
    return family


def _as_it_is(family: "Family", situation: Situation) -> Options:
    return {}


def _all_the_others(capacity: float, others: Values) -> Values:
    return others


def no_others(capacity: float, others: Values) -> Values:
    return ()


def no_rival(family: "Family", situation: Situation) -> None:
    return None


def _no_levers(family: "Family", capacity: float, situation: Situation) -> Iterator[Lever]:
    yield from ()


@dataclass(frozen=True, eq=False)
class Family:
    name: str
    about: str
    capacity: Axis
    fitter: Callable[[Stack, Values, Options], Fits]
    coster: Callable[[Size, Options], Cost]
    scaling: Scaling = "none"
    table_rows: int = 50_000  # a longer table is subsampled, unless `points` says otherwise

    # What it offers
    takes: tuple[Option, ...] = ()
    options: Options = field(default_factory=dict)  # its own defaults, and later the values in effect
    suited_to: Callable[["Family", Situation], "Family"] = _unchanged  # with its path for that much data
    own_levers: Callable[["Family", float, Situation], Iterator[Lever]] = _no_levers  # besides its capacity
    # The settings that it is tried with as a rival on a table, or None if it is no rival there.
    as_rival: Callable[["Family", Situation], Options | None] = _as_it_is
    needs_labels: bool = False
    needs_one_feature: bool = False
    members_option: str = ""  # the option that counts the models that it averages, whose correlation is then measured

    # What can be assumed of its fits
    hugs_its_points: Literal["never", "sometimes", "always"] = "sometimes"  # so closely that a gap proves nothing
    scale_free: bool = False  # rescaling a feature leaves the fit unchanged
    loo_shortcut: bool = False  # they can give leave-one-out error without refitting
    in_basis: bool = False  # they are LinearFits, which a simulation never expands into predictions
    shrinks: bool = False  # their capacity is a penalty on those coefficients
    bare_labels: bool = False  # a classifier that gives no probabilities

    # What they cost
    costly_path: bool = False  # fitting the whole path costs much more than one capacity
    # Which of the other capacities a fit at one capacity gives for little or nothing.
    comes_with: Callable[[float, Values], Values] = _all_the_others
    costly_with_features: bool = False  # several features cost much more than one
    one_fit_for_all_responses: bool = False
    workers: int = 1  # sets that are fitted side by side

    def fit(self, stack: Stack, path: Values) -> Fits:
        return self.fitter(stack, path, self.options)

    def cost(self, size: Size) -> Cost:
        seconds, cells = self.coster(size, self.options)
        return Cost(seconds, cells + len(size.path) * size.places)

    def why_unsuited(self, features: int, of_labels: bool) -> str | None:
        if self.needs_labels and not of_labels:
            return (
                f"{self.name} predicts labels, and here the target is a number; "
                "use a table of labels, or a truth such as two-gaussians"
            )
        if self.needs_one_feature and features > 1:
            return f"{self.name} is a curve along one feature, and here there are {features}; use another family"
        return None

    def with_options(self, **options: object) -> "Family":
        return replace(self, options={**self.options, **options})

    def with_path(self, path: Values) -> "Family":
        return replace(self, capacity=replace(self.capacity, path=path))

    def for_situation(self, situation: Situation) -> "Family":
        return self.suited_to(self, situation)

    def levers(self, capacity: float, situation: Situation) -> Iterator[Lever]:
        return self.own_levers(self, capacity, situation)
