"""A new family is one file and one line, and an editor can complete every keyword."""

import ast
import inspect
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Unpack, get_args, get_type_hints

import pytest

import bvtui
from bvtui.core.measures.scores import Scores
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.kinds import Choice
from bvtui.keywords import DiagnoseKeywords, ExploreKeywords, Keywords

NEW_FAMILY = '''"""A kernel smoother: a weighted mean of the training points."""

from collections.abc import Iterator

import numpy as np

from bvtui.core.axis import Axis
from bvtui.core.families.family import Cost, Family, Option, Options, Situation, Size
from bvtui.core.levers import Lever
from bvtui.core.settings.kinds import Number
from bvtui.core.stacks import Array, Fits, Stack, Values

PULL = Option(
    "pull_to_mean", Number(0, 1), "How far each prediction moves to the mean.", default=0.0, usual_values=(0, 0.5, 1)
)


class SmoothFits(Fits):
    def __init__(self, stack: Stack, path: Values, options: Options) -> None:
        super().__init__()
        self.stack, self.widths, self.pull = stack, np.array(path), options["pull_to_mean"]

    def predict(self, at: Array) -> Array:
        distance = ((at[:, :, None] - self.stack.x[:, None]) ** 2).sum(-1)
        distance -= distance.min(-1, keepdims=True)
        weights = np.exp(-distance[:, None] / self.widths[:, None, None] ** 2)
        smooth = np.einsum("bcmn,brn->brcm", weights / weights.sum(-1, keepdims=True), self.stack.y)
        return (1 - self.pull) * smooth + self.pull * self.stack.y.mean(-1)[..., None, None]


def cost(size: Size, options: Options) -> Cost:
    cells = size.points * size.places * (len(size.path) + size.features)
    return Cost(cells * 1e-8, cells)


def levers(family: Family, width: float, situation: Situation) -> Iterator[Lever]:
    if family.options["pull_to_mean"]:
        yield Lever("let go", "no pull to the mean", {"pull_to_mean": 0})


FAMILY = Family(
    "smoother",
    "A weighted mean of the training points.",
    Axis("width", Number(0.01, 10), (2, 1, 0.5, 0.25, 0.1), 0.25, backwards=True),
    SmoothFits,
    cost,
    scaling="standard",
    takes=(PULL,),
    own_levers=levers,
)
'''


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """Run Python on a copy of the package that has the new file, and its name in the registry."""
    root = tmp_path_factory.mktemp("grown")
    shutil.copytree(Path(bvtui.__file__).parent, root / "bvtui", ignore=shutil.ignore_patterns("__pycache__"))
    families = root / "bvtui" / "core" / "families"
    (families / "smoother.py").write_text(NEW_FAMILY, encoding="utf-8")
    registry = (families / "__init__.py").read_text(encoding="utf-8")
    assert registry.count('    "boosting",\n') == 1
    registry = registry.replace('    "boosting",\n', '    "boosting",\n    "smoother",\n')
    (families / "__init__.py").write_text(registry, encoding="utf-8")

    def run(*arguments, code=0):
        environment = os.environ | {"PYTHONPATH": str(root)}
        done = subprocess.run([sys.executable, *arguments], cwd=root, env=environment, capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done.stderr if code else done.stdout

    return run


def printed(grown, arguments):
    return json.loads(grown("-m", "bvtui", *arguments.split(), "--format", "json"))


def test_python_and_the_command_take_the_family_and_its_option(grown):
    call = "bvtui.sweep(family='smoother', pull_to_mean=0.5, sets=20)"
    found = json.loads(grown("-c", f"import bvtui, pickle; print(pickle.loads(pickle.dumps({call})).to_json())"))
    assert found == printed(grown, "sweep --family smoother --pull-to-mean 0.5 --sets 20")
    assert found["settings"].items() >= {"family": "smoother", "pull_to_mean": 0.5}.items()
    assert [row["value"] for row in found["rows"]] == [2, 1, 0.5, 0.25, 0.1]
    usual = printed(grown, "sweep --family smoother --sets 20")
    assert usual["settings"]["pull_to_mean"] == 0 and usual["rows"][-1]["bias2"] < found["rows"][-1]["bias2"]


@pytest.mark.parametrize("spelling", ["pull_to_mean", "pull-to-mean"])
def test_its_option_can_be_swept(grown, spelling):
    found = printed(grown, f"sweep --family smoother --over {spelling} --sets 20")
    assert [row["value"] for row in found["rows"]] == [0, 0.5, 1] and found["best"] == 0


IN_THE_APP = """
from desk import Desk, PAGES

with Desk((120, 36), sets=20) as desk:
    desk.set("family", "smoother").set("pull_to_mean", "0.5")
    assert desk.state.settings.pull_to_mean == 0.5
    for page in PAGES:
        print(desk.show(page).text)
"""


@pytest.mark.slow
def test_the_app_offers_it_with_its_option_and_its_lever_on_every_page(grown):
    pages = grown("-X", "utf8", "-c", f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n{IN_THE_APP}")
    assert "Error by width" in pages and "let go" in pages and "failed" not in pages


def test_its_option_is_in_the_help(grown):
    words = " ".join(grown("-m", "bvtui", "sweep", "--help").split())
    assert "--pull-to-mean X How far each prediction moves to the mean." in words


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--family smoothest", "smoother"),
        ("--family knn --pull-to-mean 0.5", "it is for smoother only"),
        ("--family smoother --pull-to-mean 2", "0 to 1"),
        ("--family smoother --capacity 50", "capacity (width)"),
    ],
)
def test_it_is_checked_like_any_other(grown, arguments, words):
    assert words in grown("-m", "bvtui", "sweep", *arguments.split(), code=2)


def test_its_option_is_a_setting_that_goes_when_the_family_does(grown):
    script = """
from bvtui.core.settings.catalogue import Settings

chosen = Settings(family="smoother", pull_to_mean=0.5)
print(Settings.declared()["pull_to_mean"].group, chosen.family_options, chosen.change(family="knn").changed())
"""
    assert grown("-c", script) == "Model {'pull_to_mean': 0.5} {'family': 'knn'}\n"


def test_its_lever_is_measured(grown):
    rows = printed(grown, "levers --family smoother --pull-to-mean 0.8 --sets 20")["rows"]
    own = next(row for row in rows if row["lever"] == "let go")
    assert own["bias2"] < 0 and {"more capacity", "less capacity", "more data"} <= {row["lever"] for row in rows}


@pytest.mark.parametrize("source", ["--sets 20", "--evidence dataset --points 100", "engel"])
@pytest.mark.slow
def test_its_lever_is_a_remedy(grown, source):
    remedies = printed(grown, f"diagnose {source} --family smoother --pull-to-mean 0.8")["remedies"]
    own = next(each for each in remedies if each["name"] == "let go")
    assert own["advised"] and own["settings"]["family"] == "smoother" and "pull_to_mean" not in own["settings"]


@pytest.mark.parametrize("table", ["engel", "penguins --target species --points 100"])
def test_it_is_a_rival_on_a_table(grown, table):
    rivals = printed(grown, f"diagnose {table} --folds 3")["families"]
    assert "smoother" in [each["family"] for each in rivals]


@pytest.mark.parametrize("command", ["select", "tournament --sets 4"])
def test_its_capacity_can_be_chosen(grown, command):
    found = printed(grown, f"{command} --family smoother --folds 2")
    assert found["settings"]["family"] == "smoother" and found["rows"]


def test_the_keywords_are_the_settings():
    assert Keywords.__optional_keys__ == {"preset", *Settings.declared()}
    assert DiagnoseKeywords.__optional_keys__ == {"preset", *Settings.declared(), *Scores.declared()}
    assert ExploreKeywords.__optional_keys__ == {"preset", *Settings.declared(), "page", "chart", "theme", "glyphs"}


def test_a_keyword_with_choices_offers_them_all():
    hints = get_type_hints(DiagnoseKeywords)
    for name, declared in (Scores.declared() | Settings.declared()).items():
        if isinstance(declared.kind, Choice):
            literal, _none = get_args(hints[name])
            assert get_args(literal) == declared.kind.options, name


@pytest.mark.parametrize("name", sorted(set(bvtui.__all__) - {"BadInput", "decompose"}))
def test_each_function_is_annotated_with_its_keywords(name):
    function = getattr(bvtui, name)
    keywords = {"diagnose": DiagnoseKeywords, "explore": ExploreKeywords}.get(name, Keywords)
    settings = inspect.signature(function).parameters["settings"]
    assert settings.kind is settings.VAR_KEYWORD and settings.annotation == Unpack[keywords]


def test_an_editor_can_see_through_the_lazy_imports():
    """Editors and type checkers read the source, and never call `__getattr__`."""
    tree = ast.parse(inspect.getsource(bvtui))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.module == "bvtui.api"]
    assert {each.name for node in imports for each in node.names} == set(bvtui.__all__)
    assert Path(bvtui.__file__).with_name("py.typed").exists()
