import csv
import json
import resource
import shlex
import subprocess
import sys

import pytest

import bvtui
from bvtui.analyses.report import Report
from bvtui.core.settings.presets import PRESETS
from tests.terminal import BVTUI

KEYS = {
    "sweep": ("over best rows", "value bias2 variance noise total train bias2_se variance_se unsettled"),
    "select": ("points rows picks", "value dof train aic aicc bic cv cv_se loo"),
    "diagnose": ("train validation floor verdict route remedies", ""),
    "levers": ("rows", "lever bias2 variance noise total"),
    "tournament": ("rows", "points criterion median worst_tenth agreement"),
}


@pytest.mark.parametrize("name", KEYS)
def test_json_has_its_keys_equals_pythons_and_reproduces_itself(command, name):
    code, out, _ = command(
        name, "--family", "KNN", "--noise", "0.5", "--domain", "-1", "4", "--sets", "20", "--format", "json"
    )
    found, function = json.loads(out, parse_constant=pytest.fail), getattr(bvtui, name)
    assert code == 0 and found["format"] == 1
    assert (
        set(KEYS[name][0].split()) <= found.keys() and set(KEYS[name][1].split()) <= found.get("rows", [{}])[0].keys()
    )
    assert found == function(family="knn", noise=0.5, domain=(-1, 4), sets=20).to_dict()
    assert function(**found["settings"]).to_csv() == function(family="knn", noise=0.5, domain=(-1, 4), sets=20).to_csv()


@pytest.mark.parametrize("over", ["points", "noise", "irrelevant", "hidden", "seed", "sets"])
def test_any_numeric_setting_is_an_axis(over):
    found = bvtui.sweep(over=over, capacity=2, sets=None if over == "sets" else 20)
    middle = found.rows[3]
    alone = bvtui.sweep(values=[2], **{"sets": 20, over: middle.value}).rows[0]
    assert found.to_dict()["over"] == over and middle.total == pytest.approx(alone.total)


@pytest.mark.parametrize("name", PRESETS)
def test_presets_run_and_yield_to_flags(command, name):
    assert json.loads(command("sweep", "--preset", name, "--sets", 4, "--format", "json")[1])["settings"]["sets"] == 4


def test_the_table_is_what_python_prints(command):
    out = command("sweep", "--sampling", "textbook", "--sets", 200, "--values", "1,2,4,8,12")[1]
    assert out == f"{bvtui.sweep(preset='textbook')}\n"
    assert out.split("\n")[3].split()[:5] == ["1", "0.4743", "0.0474", "0.1225", "0.6442"] and "32.5570?" in out


def test_csv_and_plot(command):
    rows = list(csv.DictReader(command("sweep", "--format", "csv")[1].splitlines()))
    assert len(rows) == 13 and rows[12]["unsettled"] == "variance total"
    chart = command("sweep", "--plot", "--glyphs", "ascii")[1].split("steadier.")[-1]
    assert chart.isascii() and all(label in chart for label in ("bias2", "variance", "noise", "total"))
    assert "training" not in chart and "training" in command("sweep", "--plot", "--chart", "log")[1].split("(log)")[1]


def test_no_formula_reaches_a_csv():
    class Notes(Report):
        def _content(self):
            return {"rows": [{"name": text, "change": -1.5} for text in ("=1+1", "@a", " +b", "-c", "d")]}

    assert Notes().to_csv().split("\n")[1:] == ["'=1+1,-1.5", "'@a,-1.5", "' +b,-1.5", "'-c,-1.5", "d,-1.5"]


def test_negative_numbers_are_not_flags(command):
    out = command("decompose", "-3", "-1e1", "--truth", "-4", "--noise-variance", "0", "--format", "json")[1]
    assert json.loads(out)["mean"] == -6.5
    assert command("sweep", "--truth", "-x^2", "--sets", 4)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("sweep --points 1", ["points", "'1'", "2 or more"]),
        ("sweep --points 1000001", ["points", "'1000001'", "at most 100,000"]),
        ("sweep --domain 4000000000 4000000006", ["domain", "'4000000000'", "to 1,000,000,000"]),
        ("sweep --domain 400000000 400000006", ["domain", "too narrow", "400 wide"]),
        ("sweep --noise nan", ["noise", "'nan'", "0 to"]),
        ("sweep --family jungle", ["family", "'jungle'", "knn"]),
        ("sweep --family logistic", ["logistic", "labels"]),
        ("diagnose engel --metric auc", ["'auc'", "rmse"]),
        ("diagnose --metric rmse", ["metric", "table"]),
        ("sweep --capacity 2.5", ["capacity", "'2.5'", "whole number"]),
        ("sweep --values 1,99", ["values", "'99'", "0 to 30"]),
        ("sweep --sets 25", ["sets", "'25'", "even"]),
        ("sweep --domain 3 1", ["domain", "'3 1'", "low to high"]),
        ("sweep --over depth", ["over", "'depth'", "bagging"]),
        ("sweep --pionts 3", ["--pionts", "--points"]),
        ("sweep --format xml", ["format", "'xml'", "json"]),
        ("sweep --points 3 --values 5", ["degree 5", "3 training points"]),
        ("sweep --data nowhere.csv --target y", ["nowhere.csv", "no such file"]),
        ("swep", ["'swep'", "bvtui sweep"]),
        ("decompose 3 x --truth 1", ["predictions", "'3 x'"]),
        ("decompose 3 4", ["truth"]),
        ("diagnose --train 0.3", ["validation"]),
        ("diagnose --train -1 --validation 1", ["train", "'-1", "0 or more"]),
        ("diagnose --train 1 --validation 2 --noise 1", ["noise", "cannot be used"]),
        ("diagnose --train 95 --validation 80 --metric accuracy", ["train", "0 to 1"]),
        ("select --over points", ["over", "'points'", "capacity"]),
        ("learn nothing", ["'nothing'", "dartboard"]),
        ("", ["ssh -t", "bvtui sweep"]),
    ],
)
def test_bad_input_is_one_line_and_exit_code_2(command, arguments, words):
    code, out, err = command(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert all(word in err for word in words), err


@pytest.mark.parametrize(
    "arguments",
    [
        "sweep --points 100000 --sets 100000 --family knn --irrelevant 3",
        "sweep --family bagging --points 100000 --values 1000",
        "sweep --family random-features --points 50000",
        "select --family random-features --points 50000",
        "select --family knn --points 1000000 --irrelevant 100",
        "tournament --points 100000 --sets 100000",
        "diagnose --family boosting --points 100000 --values 5000 --folds 100 --depth 8 --evidence dataset",
    ],
)
def test_work_past_the_limits_is_refused_within_2_gb(arguments):
    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)

    done = subprocess.run([*BVTUI, *arguments.split()], capture_output=True, text=True, preexec_fn=capped, timeout=60)
    assert done.returncode == 2 and "limit" in done.stderr


@pytest.mark.parametrize("arguments", ["sweep", "sweep --plot", "--help", "learn --check hand"])
@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "closed")])
def test_a_result_that_cannot_be_written_is_one_line(arguments, redirection, cause):
    done = subprocess.run(f"{shlex.join(BVTUI)} {arguments} {redirection}", shell=True, capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and cause in done.stderr


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "<&-"])
def test_the_result_comes_whatever_has_become_of_the_other_streams(command, redirection):
    arguments = "select engel --format csv"
    done = subprocess.run(f"{shlex.join(BVTUI)} {arguments} {redirection}", shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == command(*arguments.split())[:2]


@pytest.mark.parametrize(("metric", "spoken"), [("r2", "R²"), ("accuracy", "accuracy"), ("rmse", "RMSE")])
def test_the_floor_is_asked_for_in_the_metric_that_it_is_given_in(metric, spoken):
    scores = {"train": 0.9, "validation": 0.7} if metric != "rmse" else {"train": 0.7, "validation": 0.9}
    assert f"best {spoken} you believe possible" in bvtui.diagnose(metric=metric, **scores).next_step


def test_headless_use_loads_no_ui_and_no_data_library():
    script = "import sys; from bvtui.cli import run; run(['diagnose']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded and not {"textual", "rich", "plotext", "pandas", "sklearn"} & set(loaded)
