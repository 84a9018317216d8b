"""The six views and their pages. A page is its panes, and a few facts on how the keys work there."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from bvtui.core.measures.decision_map import DEALT_SETS
from bvtui.core.measures.portrait import KEPT_SETS
from bvtui.experiment import Experiment
from bvtui.glossary import HOW_TO_READ

SIDE = "side"  # the pane beside every page: the settings, or a lesson's card


class View(NamedTuple):
    title: str


EXPLORE, FITS, DARTS = View("Explore"), View("Fits"), View("Darts")
DIAGNOSE, SELECT, BY_HAND = View("Diagnose"), View("Select"), View("By hand")
VIEWS = (EXPLORE, FITS, DARTS, DIAGNOSE, SELECT, BY_HAND)
UNLISTED = View("")  # of the pages that only a guide can open


@dataclass(frozen=True)
class Page:
    name: str
    view: View
    title: str
    # Panes, named as in `tui/panes`, as a large screen arranges them. The first is the one that is exported.
    columns: tuple[tuple[str, ...], ...]
    record: Literal["settings", "scores", "hand"] = "settings"  # what the form edits
    group: str = "Sweep"  # of settings, shown after those of the world and the model
    step_count: int = 0  # how many things Space can reveal one at a time
    step_hint: str = ""
    step_at_rest: int = 0  # the step that it looks like before Space is pressed, which Space then passes over
    # The panes that a small screen shows side by side, while the settings are compact; and while Space is stepping.
    together: tuple[str, ...] = ()
    stepping: tuple[str, ...] = ()
    focus_on: Literal["side", "chart", "side only"] = "side"  # which pane has the keys at first, or for good
    has_sum: bool = True  # whether the sum of the experiment's terms belongs under it
    has_cursor: bool = True  # whether the capacity changes anything on it
    has_own_settings: bool = False  # the experiment's do not apply to it
    compares: tuple[str, ...] = ()  # the panes that can lay the pinned experiment beside the current one
    extras: tuple[str, ...] = ()  # panes that wait for Tab on all but the tallest screens
    offers_remedies: bool = False
    suits: Callable[[Experiment], bool] = lambda experiment: True  # or else `p` passes over it
    stands_in: str = ""  # for the page of its name, where there is no one x. This is the name of its own help.

    @property
    def help(self) -> str:
        return HOW_TO_READ[self.stands_in or self.name]

    @property
    def panes(self) -> tuple[str, ...]:
        return tuple(pane for column in self.columns for pane in column)

    @property
    def edits_experiment(self) -> bool:
        return self.record == "settings"


def is_a_curve(experiment: Experiment) -> bool:
    return not experiment.situation.is_table and experiment.situation.has_main_x


# fmt: off
_ALL = (
    Page("explore", EXPLORE, "overview", (("curves", "cloud"), ("board", "route")),
         together=("curves", "board"), compares=("curves", "cloud", "board")),
    Page("fits", FITS, "spread", (("cloud",), ("board", "along")),
         step_count=KEPT_SETS, step_hint="add a set", stepping=("cloud", "board"),
         compares=("cloud", "board", "along")),
    Page("along", FITS, "along x", (("along", "cloud"),), compares=("along", "cloud")),
    Page("three", FITS, "three fits", (("three",),),
         step_count=KEPT_SETS, step_hint="other data", step_at_rest=1, has_sum=False, has_cursor=False),
    Page("coefficients", FITS, "coefficients", (("paths",), ("coefficients",)),
         compares=("paths",), suits=lambda experiment: experiment.family.shrinks),
    Page("trees", FITS, "correlation", (("likeness", "curves"),),
         suits=lambda experiment: bool(experiment.family.members_option)),
    Page("truths", FITS, "three truths", (("truths",),), has_sum=False, suits=is_a_curve),
    Page("darts", DARTS, "board", (("board",), ("cloud", "along")),
         step_count=KEPT_SETS, step_hint="throw one", together=("board", "cloud"),
         compares=("board", "cloud", "along")),
    Page("boards", DARTS, "four boards", (("boards", "spreads"),), extras=("spreads",),
         focus_on="chart", has_sum=False, has_cursor=False, has_own_settings=True),
    Page("diagnose", DIAGNOSE, "flowchart", (("flowchart",), ("remedies", "findings")), group="Diagnosis",
         step_count=4, step_hint="step", together=("flowchart", "remedies"), focus_on="chart", offers_remedies=True),
    Page("numbers", DIAGNOSE, "your numbers", (("flowchart",), ("findings",)),
         record="scores", step_count=4, step_hint="step"),
    Page("levers", DIAGNOSE, "levers", (("levers",),), group="Diagnosis", focus_on="chart", has_sum=False),
    Page("learning", DIAGNOSE, "learning curve", (("learning",), ("findings",)), group="Diagnosis"),
    Page("select", SELECT, "criteria", (("picks", "ledger"), ("penalties",)), group="Diagnosis",
         extras=("ledger",), has_sum=False),
    Page("folds", SELECT, "folds", (("folds",), ("picks",)), group="Diagnosis", has_sum=False),
    Page("tournament", SELECT, "tournament", (("tournament", "agreement"),), group="Diagnosis",
         extras=("agreement",), focus_on="chart", has_sum=False, has_cursor=False),
    Page("hand", BY_HAND, "the sum", (("hand",),), record="hand", step_count=7, step_hint="step"),
    Page("derivation", BY_HAND, "derivation", (("derivation",),), step_count=6, step_hint="next line", has_sum=False),
)
# fmt: on
PAGES = {page.name: page for page in _ALL}
FIRST_PAGE = _ALL[0]
CASE = Page("case", UNLISTED, "case", (("case data",), ("case learning",)), focus_on="side only")
OWN_POINTS = Page("own", UNLISTED, "your points", (("own points",),), focus_on="side only", has_sum=False)
CLASS = Page("class", UNLISTED, "the class", (("class fits",), ("class board",)), focus_on="side only", has_sum=False)


def _of_rows(name: str, title: str, *columns: tuple[str, ...], compares: tuple[str, ...] = ()) -> Page:
    together = (columns[0][0], columns[-1][0])
    return Page(name, PAGES[name].view, title, columns, together=together, compares=compares, stands_in="rows")


def _of_maps(name: str, *columns: tuple[str, ...], stands_in: str = "", **facts: Any) -> Page:
    steps = min(PAGES[name].step_count, DEALT_SETS)
    return replace(PAGES[name], columns=columns, stands_in=stands_in or name, step_count=steps, **facts)


_PREDICTIONS = _of_rows("fits", "predictions", ("predicted",), ("learning",))
_ON_A_WIDE_TABLE = {
    "explore": _of_rows("explore", "overview", ("curves", "learning"), ("predicted", "route"), compares=("curves",)),
    "darts": _of_rows("darts", "worst rows", ("worst",), ("predicted",)),
    **dict.fromkeys(("fits", "along", "three"), _PREDICTIONS),
}
# fmt: off
_IN_A_WORLD_OF_LABELS = {
    "explore": _of_maps("explore", ("curves", "board"), ("map", "route"), stands_in="rate",
                        together=("curves", "map"), compares=("curves", "map", "board")),
    "fits": _of_maps("fits", ("map",), ("board",), stands_in="map", title="map",
                     stepping=("map", "board"), compares=("map", "board")),
    "along": _of_maps("along", ("costs",), stands_in="costs", title="costs", compares=()),
    "three": _of_maps("three", ("three maps",)),
    "darts": _of_maps("darts", ("board",), ("map",), stands_in="chances",
                      together=("board", "map"), compares=("board", "map")),
    "case": replace(CASE, columns=(("case map",), ("case learning",)), stands_in="case"),
}
_ON_A_TABLE_OF_LABELS = _ON_A_WIDE_TABLE | {
    "fits": _of_maps("fits", ("map",), stands_in="table map", title="map", stepping=(), compares=("map",)),
    "along": replace(_PREDICTIONS, name="along"),
    "three": _IN_A_WORLD_OF_LABELS["three"],
}
# fmt: on


def suited(page: Page, experiment: Experiment, along_one_x: bool = False) -> Page:
    """Where there is no one x to draw the fits along, the panes that need one give way, unless told to stay."""
    stand_ins: dict[str, Page] = {}
    if experiment.source.world and experiment.source.has_map:
        stand_ins = _IN_A_WORLD_OF_LABELS
    elif experiment.situation.is_wide_table and not along_one_x:
        stand_ins = _ON_A_TABLE_OF_LABELS if experiment.source.has_map else _ON_A_WIDE_TABLE
    return stand_ins.get(page.name, PAGES.get(page.name, CASE) if page.stands_in else page)


def pages_of(view: View) -> list[Page]:
    return [page for page in _ALL if page.view == view]
