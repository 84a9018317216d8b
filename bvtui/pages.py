"""The six views and their pages. A page is its panes, and a few facts on how the keys work there."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bvtui.core.measures.portrait import KEPT_SETS
from bvtui.glossary import HOW_TO_READ

SIDE = "side"  # the pane beside every page: the settings, or a lesson's card


class View(NamedTuple):
    title: str


EXPLORE, FITS, DARTS = View("Explore"), View("Fits"), View("Darts")
DIAGNOSE, SELECT, BY_HAND = View("Diagnose"), View("Select"), View("By hand")
VIEWS = (EXPLORE, FITS, DARTS, DIAGNOSE, SELECT, BY_HAND)
MYSTERY = View("")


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
    of_rows: bool = False  # it stands in for the page of its name, on a table of several features

    @property
    def help(self) -> str:
        return HOW_TO_READ["rows" if self.of_rows else self.name]

    @property
    def panes(self) -> tuple[str, ...]:
        return tuple(pane for column in self.columns for pane in column)

    @property
    def edits_experiment(self) -> bool:
        return self.record == "settings"

    @property
    def next(self) -> "Page":
        """The page after it in its view."""
        siblings = [self] if self.of_rows else pages_of(self.view)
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
         step_count=KEPT_SETS, step_hint="other data", step_at_rest=1, has_sum=False, has_cursor=False),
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
CASE = Page(
    "case", MYSTERY, "case", (("case data",), ("case learning",)), focus_on="side only"
)  # in a mystery case only


def _of_rows(name: str, title: str, *columns: tuple[str, ...], compares: tuple[str, ...] = ()) -> Page:
    together = (columns[0][0], columns[-1][0])
    return Page(name, PAGES[name].view, title, columns, together=together, compares=compares, of_rows=True)


_PREDICTIONS = _of_rows("fits", "predictions", ("predicted",), ("learning",))
_OF_ROWS = {
    "explore": _of_rows("explore", "overview", ("curves", "learning"), ("predicted", "route"), compares=("curves",)),
    "darts": _of_rows("darts", "worst rows", ("worst",), ("predicted",)),
    **{page.name: _PREDICTIONS for page in _ALL if page.view == FITS},
}


def suited(page: Page, has_one_x: bool) -> Page:
    """Where there is no one x to draw the fits along, the panes that need one give way."""
    if has_one_x:
        return PAGES[page.name] if page.of_rows else page
    return _OF_ROWS.get(page.name, page)


def pages_of(view: View) -> list[Page]:
    return [page for page in (*_ALL, CASE) if page.view == view]
