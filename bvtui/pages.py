"""The six views and their pages. A page is its panes, and a few facts on how the keys work there."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bvtui.core.measures.portrait import KEPT_SETS

SIDE = "side"  # the pane beside every page: the settings, or a lesson's card


class View(NamedTuple):
    title: str
    help: str


EXPLORE = View(
    "Explore",
    "Each model is fitted to hundreds of training sets. Bias² is how far the average fit is from the truth, variance "
    "is how much the fits differ, and noise is what no model can remove. They add up to the expected error on new "
    "data.",
)
FITS = View(
    "Fits",
    "The model is fitted to many training sets, and the shading shows where those fits run. The gap from their average "
    "to the truth is bias; their spread is variance. Space deals the sets one at a time.",
)
DARTS = View(
    "Darts",
    "Each dart is one fit. Across is its error at probe A, and up its error at probe B. The cluster's offset from the "
    "bullseye is bias, and its scatter is variance.",
)
DIAGNOSE = View(
    "Diagnose",
    "The flowchart compares training and validation error with the floor that noise sets, and names the larger term. "
    "Each remedy is then tried by refitting. Enter applies the one chosen, and u undoes it.",
)
SELECT = View(
    "Select",
    "With one dataset and no truth, which capacity? AIC and BIC charge for each parameter. Cross-validation holds "
    "points out. The simulator knows which was really best.",
)
BY_HAND = View(
    "By hand", "The sum at one x, with numbers small enough to check on paper; p shows why it always adds up."
)
VIEWS = (EXPLORE, FITS, DARTS, DIAGNOSE, SELECT, BY_HAND)
MYSTERY = View("", "Judge from the three numbers, the fit and the learning curve, as you would have to at work.")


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
    # The panes that a small screen shows side by side, while the settings are compact; and while Space is stepping.
    together: tuple[str, ...] = ()
    stepping: tuple[str, ...] = ()
    focus_on: Literal["side", "chart", "side only"] = "side"  # which pane has the keys at first, or for good
    has_sum: bool = True  # whether the sum of the experiment's terms belongs under it
    has_cursor: bool = True  # whether the capacity changes anything on it
    has_own_settings: bool = False  # the experiment's do not apply to it
    compares: tuple[str, ...] = ()  # the panes that can lay the pinned experiment beside the current one
    offers_remedies: bool = False

    @property
    def panes(self) -> tuple[str, ...]:
        return tuple(pane for column in self.columns for pane in column)

    @property
    def edits_experiment(self) -> bool:
        return self.record == "settings"

    @property
    def next(self) -> "Page":
        """The page after it in its view."""
        siblings = pages_of(self.view)
        return siblings[(siblings.index(self) + 1) % len(siblings)]


# fmt: off
_ALL = (
    Page("explore", EXPLORE, "overview", (("curves", "cloud"), ("board", "route")),
         together=("curves", "board"), compares=("curves", "cloud", "board")),
    Page("fits", FITS, "spread", (("cloud",), ("board", "along")),
         step_count=KEPT_SETS, step_hint="add a set", stepping=("cloud", "board"),
         compares=("cloud", "board", "along")),
    Page("along", FITS, "along x", (("along", "cloud"),), compares=("along", "cloud")),
    Page("three", FITS, "three fits", (("three",),),
         step_count=KEPT_SETS, step_hint="other data", has_sum=False, has_cursor=False),
    Page("darts", DARTS, "board", (("board",), ("cloud", "along")),
         step_count=KEPT_SETS, step_hint="throw one", together=("board", "cloud"),
         compares=("board", "cloud", "along")),
    Page("boards", DARTS, "four boards", (("boards",),),
         focus_on="chart", has_sum=False, has_cursor=False, has_own_settings=True),
    Page("diagnose", DIAGNOSE, "flowchart", (("flowchart",), ("remedies", "findings")), group="Diagnosis",
         step_count=4, step_hint="step", together=("flowchart", "remedies"), focus_on="chart", offers_remedies=True),
    Page("numbers", DIAGNOSE, "your numbers", (("flowchart",), ("findings",)),
         record="scores", step_count=4, step_hint="step"),
    Page("levers", DIAGNOSE, "levers", (("levers",),), group="Diagnosis", focus_on="chart", has_sum=False),
    Page("learning", DIAGNOSE, "learning curve", (("learning",), ("findings",)), group="Diagnosis"),
    Page("select", SELECT, "criteria", (("picks", "ledger"), ("penalties",)), group="Diagnosis", has_sum=False),
    Page("folds", SELECT, "folds", (("folds",), ("picks",)), group="Diagnosis", has_sum=False),
    Page("tournament", SELECT, "tournament", (("tournament",),), group="Diagnosis",
         focus_on="chart", has_sum=False, has_cursor=False),
    Page("hand", BY_HAND, "the sum", (("hand",),), record="hand", step_count=7, step_hint="step"),
    Page("derivation", BY_HAND, "derivation", (("derivation",),), step_count=6, step_hint="next line", has_sum=False),
)
# fmt: on
PAGES = {page.name: page for page in _ALL}
FIRST_PAGE = _ALL[0]
CASE = Page(
    "case", MYSTERY, "case", (("case data",), ("case learning",)), focus_on="side only"
)  # in a mystery case only


def pages_of(view: View) -> list[Page]:
    return [page for page in (*_ALL, CASE) if page.view == view]
