"""The manual's examples run, and its generated pages and links are current."""

import re
import shlex
from pathlib import Path

import joblib
import pytest

from bvtui.cli.flags import ABOUT, parse
from bvtui.lessons.facts import FACTS
from tests.manual import DOCS, GENERATED

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", GENERATED)
def test_generated_pages_have_not_drifted(name):
    assert (DOCS / name).read_text() == GENERATED[name](), "run python -m tests.manual"


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
    assert len(links) > 10 and [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_fact_is_documented():
    page = (DOCS / "lessons.md").read_text()
    assert [name for name in FACTS if f"`{re.sub('_(worst|median)$', '', name)}`" not in page] == []


@pytest.mark.parametrize(
    "page", [p for p in PAGES if re.search("```(sh|python|console)", p.read_text())], ids=lambda p: p.name
)
def test_examples_run(page, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text in blocks(page, "toml"):
        Path(re.match(r"# (\S+)", text)[1]).write_text(text)
    Path("class").mkdir()
    Path("class/ada.jsonl").touch()
    ran = 0
    with joblib.parallel_config(backend="sequential"):
        for text in blocks(page, "python"):
            exec(text, {})
            ran += 1
        for line in (line for text in blocks(page, "sh") for line in text.splitlines() if line.startswith("bvtui")):
            words = shlex.split(line.split(" > ")[0], comments=True)[1:]
            name, given = parse(words)
            # What opens the app, or reads the reader's own file, is only parsed.
            prints = (
                name in ABOUT and name != "class" and (name != "learn" or given.keys() & {"check", "list", "results"})
            )
            assert not prints or "houses.csv" in line or command(*words)[0] == 0, line
            ran += 1
        for text in blocks(page, "console"):
            typed, _, shown = text.partition("\n")
            assert command(*shlex.split(typed)[2:])[1] == shown
            ran += 1
    assert ran or page.name in ("benchmarks.md", "architecture.md")
