"""python -m tests.manual: rewrites the pages of docs/ that come from the code."""

import json
import re
from pathlib import Path

from bvtui.core.families import FAMILIES
from bvtui.core.measures.hand import Hand
from bvtui.core.measures.scores import Scores
from bvtui.core.settings.catalogue import SWEEPS, Settings
from bvtui.core.settings.kinds import (
    AnyValue,
    Choice,
    HeaderLine,
    NameOrObject,
    Names,
    Number,
    Numbers,
    Parameters,
    Switch,
    Words,
)
from bvtui.core.settings.presets import PRESETS
from bvtui.core.settings.record import spelled
from bvtui.core.sources.truth import Curve
from bvtui.core.sources.truths import TRUTHS
from bvtui.core.text import exact, listed
from bvtui.pages import PAGES, VIEWS
from bvtui.tui.keys import HELP

DOCS = Path(__file__).parents[1] / "docs"
NOTE = "<!-- Made by `python -m tests.manual`. Change the code, not this page. -->"


def table(head, rows):
    lines = (head, ["---"] * len(head), *rows)
    return "\n".join(
        "| " + " | ".join(re.sub(r"(?<!`)\*(?![^`]*`)", r"\\*", cell) for cell in line) + " |" for line in lines
    )


def keys():
    pages = [
        [f"{VIEWS.index(page.view) + 1} {page.view.title}", page.title, f"`{name}`", ", ".join(page.panes)]
        for name, page in PAGES.items()
    ]
    return f"""# Keys and views

{NOTE}

{table(["Key", "Action"], ([f"`{label}`", does] for label, does in HELP))}

With the dartboard focused, the arrows move the probes. The mouse can click tabs, hints, rows, sliders, answers and
charts, and its wheel scrolls; it is never needed. A pane too small for its contents scrolls with ↑ and ↓,
unless they choose something there.

A line that you type has the usual editing keys: Ctrl+← and Ctrl+→ move by words, Shift selects, Ctrl+W deletes a word
and Ctrl+U clears. In a file name, Tab completes.

## Views

From 116×32 a page shows the settings and its main panes, and from 44 rows all of them. At 80×24 it shows one or
two panes, and Tab brings the next. There the settings are one line until ↑ or ↓ opens them, and Esc closes them again.
Below 78×21 it shows one pane, and below 40×12 a notice.

{table(["View", "Page", "`--page`", "Panes"], pages)}

## Terminals

| Option | Values | Default |
|---|---|---|
| `--theme` | `dark`, `light`, `contrast` | `light` if `COLORFGBG` says the background is; else `dark` |
| `--glyphs` | `braille`, `block`, `ascii` | `braille`, or `ascii` with `TERM=linux`, a C locale or no UTF-8 |

`contrast` draws thick lines, for a projector. 256 colours, 16 colours and `NO_COLOR` are detected. With fewer than 256,
or in ASCII, areas are filled with patterns; without colour or in ASCII, each line has its own character.
Over SSH use `ssh -t`. Copying uses OSC 52, which inside tmux needs `set -g set-clipboard on`.
"""


def rows(record, group):
    for name, each in record.declared().items():
        if each.group == group:
            default = each.unset if each.default is None else each.kind.show(each.default)
            yield [f"`--{spelled(name)}`", *[default] * (record is Settings), each.kind.allowed, each.help]


def settings():
    head = ["Setting", "Default", "Allowed", "Meaning"]
    groups = dict.fromkeys(each.group for each in Settings.declared().values())
    sections = "\n\n".join(f"## {group}\n\n{table(head, rows(Settings, group))}" for group in groups)
    families = [
        [
            f"`{f.name}`",
            f"{f.capacity.name(f.capacity.default)}, of {exact(f.capacity.path[0])} to {exact(f.capacity.path[-1])}",
            f.about,
        ]
        for f in FAMILIES.values()
    ]
    curves = {name: each for name, each in TRUTHS.items() if isinstance(each, Curve)}
    truths = [[f"`{name}`", f"`{each.formula}`", "{:g} to {:g}".format(*each.domain)] for name, each in curves.items()]
    others = [
        [f"`{name}`", each.about, f"{each.family}, {each.points} points"]
        for name, each in TRUTHS.items()
        if name not in curves
    ]
    return f"""# Settings

{NOTE}

One name serves as flag, form row, Python keyword and TOML key. A setting that cannot take effect is refused, with the
reason. `--over` can be `capacity`, {listed((f"`{name}`" for name in SWEEPS), "or")}.

{sections}

## Families

{table(["Family", "Capacity, rigid to flexible", "Model"], families)}

## Truths

{table(["Truth", "Formula", "Domain"], truths)}

A formula may use `x`, `pi`, `e`, `+ - * / ^ %`, comparisons (which give 0 or 1), and `sin cos tan sinh cosh tanh atan
exp log ln log2 log10 sqrt abs sign floor ceil min max`. It has at most 200 characters, and must stay within ±10⁹.

These have several features. The first three are of numbers, and the rest of labels.

{table(["Truth", "What it is", "Starts with"], others)}

## Presets

{table(["`--preset`", "Shows"], [[f"`{name}`", each.about] for name, each in PRESETS.items()])}

## `bvtui diagnose` from your own run

{table([head[0], *head[2:]], rows(Scores, "Your run"))}

## `bvtui decompose`

{table([head[0], *head[2:]], list(rows(Hand, "By hand"))[1:])}

The predictions come first, with spaces between. Without `--noise-variance` there is no noise.
"""


def annotation(kind):
    """The types that a setting can be given as from Python."""
    if isinstance(kind, Choice):
        return f"Literal[{', '.join(json.dumps(option) for option in kind.options)}] | None"
    types = {
        Switch: "bool",
        HeaderLine: "int | str",
        AnyValue: "object",
        Number: "float | str"
        if getattr(kind, "endless", False)
        else "int"
        if getattr(kind, "whole", False)
        else "float",
        Numbers: "Iterable[object] | str",
        Names: "Iterable[object] | str",
        NameOrObject: "object",
        Parameters: "Mapping[str, object] | str",
        Words: "str",
    }
    found = next(text for cls, text in types.items() if isinstance(kind, cls))
    return found if found == "object" else f"{found} | None"


def keywords():
    def fields(record, skip=()):
        declared = record.declared().items()
        return "".join(f"    {name}: {annotation(each.kind)}\n" for name, each in declared if name not in skip)

    return f'''"""The keywords of the Python interface, so that an editor can complete them.

Made by `python -m tests.manual`. Change the settings, not this file.
"""

# ruff: noqa: E501
# fmt: off
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict


class Keywords(TypedDict, total=False):
    preset: str | None
{fields(Settings)}

class DiagnoseKeywords(Keywords, total=False):
{fields(Scores, skip=["floor", "metric"])}

class ExploreKeywords(Keywords, total=False):
    page: str | None
    chart: str | None
    theme: str | None
    glyphs: str | None
'''


GENERATED = {"keys.md": keys, "settings.md": settings, "../bvtui/keywords.py": keywords}

if __name__ == "__main__":
    for name, page in GENERATED.items():
        (DOCS / name).write_text(page())
