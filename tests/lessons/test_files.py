"""Lesson and experiment files: faults are named, and nothing in one can run."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import bvtui
from bvtui.core.settings.catalogue import Settings
from bvtui.experiment import Experiment
from bvtui.figures.curves import CHART_STYLES
from bvtui.lessons.lesson import Step, load
from bvtui.sharing import experiment_text, load_experiment
from bvtui.state import State
from tests.desk import Desk

HEAD = 'format = 1\ntitle = "Mine"\n[[step]]\ntext = "Hello"\n[[step]]\ntext = "Total {total}"\n'
QUIZ = 'choices = [{ text = "a", right = true }, { text = "b" }]\n'


@pytest.mark.parametrize(
    ("tail", "cause"),
    [
        ('goal = "capacity == 4"\nsolution = { capacity = 5 }', "is met before"),
        ('goal = "total < 0.01"\nsolution = { capacity = 5 }', "does not meet the goal"),
        (QUIZ + 'reveal = { capacity = 1 }\nholds = "total < before_total"', "does not agree"),
        (QUIZ + "reveal = { capacity = 1 }", "needs a holds"),
        (QUIZ + 'holds = "variance > 0.056"', "does not agree"),
        ('goal = "total < 1"', "a goal and a solution go together"),
        ('choices = [{ text = "a" }]', "exactly one choice"),
        ('hint = "{nonsense}"', "'nonsense'"),
        ("""holds = "__import__('os').getcwd()" """, "not allowed"),
        ('settings = { estimator = "os.system" }', "cannot name an estimator"),
        (QUIZ + 'reveal = { estimator = "os.system" }', "cannot name an estimator"),
        ('controls = ["estimator"]', "cannot name an estimator"),
        ("settings = { points = 0 }", "points must be"),
        ('page = "nowhere"', "page must be"),
        ('chart = "pie"', "chart must be"),
        ('beside = "yes"', "beside must be true or false"),
        ('page = "select"\nbeside = true', "cannot show two experiments"),
        ('page = "three"\nbeside = true', "cannot show two experiments"),
        ('pane = "route"\nbeside = true', "cannot show two experiments"),
        ('page = "three"\npane = "curves"', "pane must be three"),
        ("against = 1", "against must be a table"),
        ("against = { points = 0 }", "points must be"),
        ("against = { pionts = 9 }", "did you mean points"),
        ('against = { estimator = "os.system" }', "cannot name an estimator"),
        ("shown = true", "shown must be a whole number"),
        ("colour = 3", "'colour' is not a key"),
    ],
)
def test_a_faulty_lesson_gets_the_step_and_the_cause(command, tmp_path, tail, cause):
    (path := tmp_path / "mine.toml").write_text(HEAD + tail)
    code, out, _ = command("learn", path, "--check")
    assert code == 1 and "step 2" in out and cause in out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[settings]\npoints = 9", "must say format = 1"),
        ("format = 2", "a newer bvtui"),
        ("format = 1\n[settings\n", "line 2"),
        ('format = 1\n[settings]\nestimator = "os.system"', "cannot name an estimator"),
        ('format = 1\n[pinned]\nestimator = "os.system"', "cannot name an estimator"),
        ("format = 1\n[settings]\npionts = 9", "did you mean points"),
        ('format = 1\nchart = "pie"', "chart must be"),
        ('format = 1\nbeside = "perhaps"', "beside must be"),
        ('format = 1\nlog = "perhaps"', "log must be"),
        (HEAD, "it is a lesson"),
    ],
)
def test_a_faulty_experiment_is_refused(command, tmp_path, text, cause):
    (path := tmp_path / "e.toml").write_text(text)
    code, _, err = command("sweep", path)
    assert code == 2 and cause in err


def test_an_experiment_in_format_1_still_opens_and_flags_override_it(command, tmp_path):
    (path := tmp_path / "e.toml").write_text(
        'format = 1\npage = "darts"\nlog = false\nprobes = [0.25, 0.5]\n'
        '[settings]\nfamily = "tree"\ncapacity = "unlimited"\n'
        "domain = [-1.0, 2.0]\n[pinned]\npoints = 9\n[scores]\ntrain = 0.1\n[hand]\npredictions = [1.0, 2.0]\n"
    )
    state = load_experiment(path).opened()
    assert (state.page.name, state.log, state.probes, state.pinned.settings.points) == ("darts", False, (0.25, 0.5), 9)
    assert (state.settings.capacity, state.scores.train, state.hand.mean) == (float("inf"), 0.1, 1.5)
    found = json.loads(command("sweep", path, "--points", 12, "--format", "json")[1])["settings"]
    assert (found["family"], found["points"], found["domain"]) == ("tree", 12, [-1, 2])


@pytest.mark.parametrize(("log", "title"), [("true", "Error by degree (log) ─"), ("false", "Error by degree ─")])
def test_an_experiment_from_the_first_release_opens_on_the_lines_that_it_was_saved_with(tmp_path, log, title):
    (path := tmp_path / "e.toml").write_text(
        f'format = 1\npage = "explore"\nlog = {log}\nprobes = [0.055, 0.935]\n\n[settings]\npoints = 40\n'
    )
    with Desk() as desk:
        chart = desk.press("o").type(str(path)).pane("curves")
        assert title in chart and "training" in chart and "points 40" in desk.settings_line


@pytest.mark.parametrize("beside", [False, True])
@pytest.mark.parametrize("chart", CHART_STYLES)
def test_an_experiment_keeps_its_chart_and_its_comparison(tmp_path, chart, beside):
    saved = State(pinned=Experiment.of(Settings(points=9)), chart=chart, beside=beside)
    (path := tmp_path / "e.toml").write_text(experiment_text(saved, path))
    assert load_experiment(path).opened() == saved


def test_a_table_is_found_from_the_experiment_wherever_that_is_opened(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    (tmp_path / "t.csv").write_text("x,y\n" + "\n".join(f"{i},{i % 5}" for i in range(20)))
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "work" / "e.toml").write_text(
        experiment_text(State(Experiment.of(Settings(data="t.csv", target="y"))), path)
    )
    monkeypatch.chdir("/")
    assert load_experiment(path).opened().value("points") == 20


@pytest.mark.parametrize("saved_as", ["link/e.toml", "alias.toml"])
def test_an_experiment_saved_through_a_link_reopens_by_either_name(tmp_path, monkeypatch, saved_as):
    (real := tmp_path / "far" / "away").mkdir(parents=True)
    (tmp_path / "link").symlink_to(real)
    (tmp_path / "alias.toml").symlink_to(real / "e.toml")
    (tmp_path / "t.csv").write_text("x,y\n" + "\n".join(f"{i},{i % 5}" for i in range(20)))
    monkeypatch.chdir(tmp_path)
    Path(saved_as).write_text(experiment_text(State(Experiment.of(Settings(data="t.csv", target="y"))), Path(saved_as)))
    assert [load_experiment(path).opened().value("points") for path in (Path(saved_as), real / "e.toml")] == [20, 20]
    # The first release wrote the way from the link.
    (real / "e.toml").write_text('format = 1\n[settings]\ndata = "../t.csv"\ntarget = "y"')
    assert load_experiment(Path("link/e.toml")).opened().value("points") == 20


leaves = st.sampled_from(
    [0, 1, -1, 2.5, 1e400, True, "", "x", "total", "fits", "knn", "{total}", "{", "capacity", "log"]
)
keys = st.sampled_from([*Settings.declared(), "text", "why", "right", "near", "shown", "truth", "predictions"])
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2), max_leaves=4
)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    return (
        f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value).replace("Infinity", "inf")
    )


@settings(derandomize=True, deadline=None, database=None, max_examples=400, suppress_health_check=list(HealthCheck))
@given(
    st.dictionaries(st.sampled_from(list(Step.__dataclass_fields__)), values, max_size=2),
    st.dictionaries(
        st.sampled_from(["settings", "pinned", "hand", "scores", "page", "log", "chart", "beside", "probes"]),
        values,
        max_size=2,
    ),
)
def test_any_file_loads_or_names_itself_in_one_line(tmp_path, step, experiment):
    lesson = f'format = 1\ntitle = "T"\nstep = [{toml({"text": "Hi"} | step)}]'
    saved = "format = 1\n" + "\n".join(f"{key} = {toml(value)}" for key, value in experiment.items())
    for read, text in ((load, lesson), (lambda path: load_experiment(path).opened(), saved)):
        (path := tmp_path / "any.toml").write_text(text)
        try:
            assert read(path)
        except bvtui.BadInput as error:
            assert str(error).startswith("any.toml") and "\n" not in str(error)
