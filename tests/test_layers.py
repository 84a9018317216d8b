"""The shape of the package. Each rule is also shown code that breaks it, so that none can pass by seeing nothing."""

import ast
from pathlib import Path

import pytest

import bvtui
from bvtui.core.families import FAMILIES

# Each may import only those before it.
LAYERS = [
    *("core", "data", "experiment", "analyses"),
    *("figures", "render", "exports"),
    *("glossary", "pages", "state", "files", "sharing", "lessons"),
    *("tui", "classroom", "keywords", "api", "cli", "__init__", "__main__"),
]
# The one exception. A result's plot() and to_html() hand it to the exports, which it imports only when they are called.
LATE_IMPORTS = {"analyses/report": "exports"}
_FITTED_BY_SKLEARN = ("tree", "bagging", "boosting", "forest", "growing", "logistic")
LIBRARY_HOMES = {
    "textual": ("tui/", "classroom/"),
    "asyncssh": ("classroom/door", "classroom/visit"),
    "plotext": ("render/plot",),
    "rich": ("render/", "tui/", "classroom/guest"),
    # A report only names the types that it returns.
    "matplotlib": ("render/paper/", "analyses/report"),
    "scipy": ("core/measures/smooth", "data/"),
    "pandas": ("data/", "analyses/report"),
    # On a table of several features scikit-learn grows the trees, and fits a large logistic regression.
    "sklearn": ("data/", *(f"core/families/{each}" for each in _FITTED_BY_SKLEARN)),
    "joblib": ("data/", "core/workers", "core/families/growing"),
}
# Elsewhere, code asks the experiment or its source.
NAME_HOMES = {
    "SimulatedSource": ("experiment", "core/sources/"),
    "TableSource": ("experiment", "data/"),
    "read_file": ("data/contents",),
}
# These choose particular families, as a default, an example or a yardstick. Elsewhere, code asks the family.
FAMILY_NAME_HOMES = (
    *("core/families/", "core/settings/", "core/sources/simulated", "core/sources/truth", "core/sources/effects"),
    *("analyses/floors", "lessons/decks", "keywords", "glossary"),
)


def imports(file, tree):
    """The dotted name of each thing imported, in parts."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name.split(".") for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = ["bvtui", *file.split("/")][: -node.level] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from ([*package, *module, each.name] for each in node.names)


def imports_from_a_later_layer(file, tree):
    own = LAYERS.index(file.split("/")[0])
    layers = [name[1] if len(name) > 1 else "__init__" for name in imports(file, tree) if name[0] == "bvtui"]
    return [layer for layer in layers if layer not in (*LAYERS[: own + 1], LATE_IMPORTS.get(file))]


def libraries_away_from_home(file, tree):
    return [name[0] for name in imports(file, tree) if not file.startswith(LIBRARY_HOMES.get(name[0], ""))]


def names_away_from_home(file, tree):
    used = [name[-1] for name in imports(file, tree)]
    used += [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    return [name for name in used if not file.startswith(NAME_HOMES.get(name, ""))]


def families_named_away_from_home(file, tree):
    if file.startswith(FAMILY_NAME_HOMES):
        return []
    return [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node.value in FAMILIES]


def experiments_made_afresh_below_the_top(file, tree):
    """That would read the table again, where the experiment that was passed down already holds it."""
    if not file.startswith(("analyses/", "figures/", "render/", "exports/")):
        return []
    calls = [ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return [call for call in calls if call in ("Experiment.of", "read_contents")]


BREACHES = [
    (imports_from_a_later_layer, "core/axis", "from bvtui.analyses.lab import Lab"),
    (imports_from_a_later_layer, "data/table", "def late():\n    from bvtui import experiment"),
    (imports_from_a_later_layer, "figures/fits", "from ..render import cells"),
    (imports_from_a_later_layer, "analyses/lab", "import bvtui"),
    (imports_from_a_later_layer, "analyses/sweeps", "from bvtui.exports.results import Exports"),
    (imports_from_a_later_layer, "analyses/report", "from bvtui.figures.marks import Figure"),
    (libraries_away_from_home, "render/cells", "import plotext"),
    (libraries_away_from_home, "render/poster", "from matplotlib.figure import Figure"),
    (libraries_away_from_home, "lessons/card", "from textual.app import App"),
    (libraries_away_from_home, "core/dataset", "import pandas as pd"),
    (names_away_from_home, "analyses/sweeps", "from bvtui.data.source import TableSource"),
    (names_away_from_home, "tui/app", "files.read_file(path)"),
    (families_named_away_from_home, "analyses/levers", "wide = family.name == 'knn'"),
    (experiments_made_afresh_below_the_top, "analyses/levers", "Experiment.of(settings)"),
]
RULES = list(dict.fromkeys(rule for rule, _, _ in BREACHES))


@pytest.fixture(scope="module")
def package():
    root = Path(bvtui.__file__).parent
    paths = root.rglob("*.py")
    return {path.relative_to(root).with_suffix("").as_posix(): ast.parse(path.read_text("utf-8")) for path in paths}


@pytest.mark.parametrize("rule", RULES)
def test_the_package_keeps_the_rule(package, rule):
    assert {file: found for file, tree in package.items() if (found := rule(file, tree))} == {}


@pytest.mark.parametrize(("rule", "file", "code"), BREACHES)
def test_the_rule_can_fail(rule, file, code):
    assert rule(file, ast.parse(code))


def test_the_rules_speak_of_what_is_there(package):
    assert {file.split("/")[0] for file in package} == set(LAYERS)
    imported = [name for file, tree in package.items() for name in imports(file, tree)]
    assert len([name for name in imported if name[0] == "bvtui"]) > 300
    assert LIBRARY_HOMES.keys() <= {name[0] for name in imported}
    assert NAME_HOMES.keys() <= {name[-1] for name in imported}
    for homes in (*LIBRARY_HOMES.values(), *NAME_HOMES.values(), FAMILY_NAME_HOMES):
        assert [home for home in homes if not any(file.startswith(home) for file in package)] == []
