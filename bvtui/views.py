"""The six views, their pages, and the panes that each page shows."""

from dataclasses import dataclass

from bvtui.core.portrait import KEPT_SETS

FORM = "form"  # the pane at the side: settings, or a lesson's card
VIEWS = {
    "explore": "Explore",
    "fits": "Fits",
    "darts": "Darts",
    "diagnose": "Diagnose",
    "select": "Select",
    "hand": "By hand",
}


@dataclass(frozen=True)
class Page:
    view: str
    title: str
    columns: tuple[tuple[str, ...], ...]  # panes, as a large screen arranges them
    record: str = "settings"  # which of the state's records the form edits
    steps: int = 0  # how many things Space can reveal one at a time
    step: str = ""
    wide: bool = False  # on a small screen it needs the form's room too

    @property
    def panes(self) -> tuple[str, ...]:
        return tuple(pane for column in self.columns for pane in column)


PAGES = {
    "explore": Page("explore", "overview", (("curves", "cloud"), ("board", "route"))),
    "fits": Page("fits", "cloud", (("cloud",), ("board", "along")), steps=KEPT_SETS, step="add a set"),
    "along": Page("fits", "along x", (("along", "cloud"),)),
    "darts": Page("darts", "board", (("board",), ("cloud", "along")), steps=KEPT_SETS, step="throw one"),
    "boards": Page("darts", "four boards", (("boards",),), wide=True),
    "diagnose": Page("diagnose", "flowchart", (("flowchart",), ("remedies", "findings")), steps=4, step="step"),
    "numbers": Page("diagnose", "your numbers", (("flowchart",), ("findings",)), "scores", 4, "step"),
    "levers": Page("diagnose", "levers", (("levers",),), wide=True),
    "learning": Page("diagnose", "learning curve", (("learning",), ("findings",))),
    "select": Page("select", "criteria", (("picks",), ("penalties", "ledger"))),
    "folds": Page("select", "folds", (("folds",), ("picks",))),
    "tournament": Page("select", "tournament", (("tournament",),), wide=True),
    "hand": Page("hand", "the sum", (("hand",),), "hand", 7, "step"),
    "derivation": Page("hand", "derivation", (("derivation",),), steps=6, step="next line"),
    # Reached only from a mystery case.
    "case": Page("", "case", (("cloud",), ("learning",))),
}


def pages_of(view: str) -> list[str]:
    return [name for name, page in PAGES.items() if page.view == view]
