"""Flags, made from the settings. Values stay as typed, to be read and checked in one place."""

import argparse
import difflib
import re
from typing import Any, NoReturn

from bvtui.cli.streams import write
from bvtui.core.errors import BadInput
from bvtui.core.measures.hand import Hand
from bvtui.core.measures.scores import Scores
from bvtui.core.settings.catalogue import Settings
from bvtui.core.settings.kinds import Names, Switch
from bvtui.core.settings.presets import PRESETS
from bvtui.core.settings.record import Record, spelled
from bvtui.core.text import listed, only_if, quoted

ABOUT = {
    "sweep": "print bias², variance, noise and their total along one axis",
    "decompose": "work the sum by hand, by both routes",
    "diagnose": "walk the flowchart, from two numbers, a simulated world or a table",
    "select": "print AIC, AICc, BIC and cross-validation for one dataset",
    "levers": "measure what moves each term",
    "tournament": "compare the criteria over many simulated datasets",
    "learn": "take the course, a mystery case or a teacher's lesson",
    "class": "lead a lesson for students who join over SSH",
}
_SUBJECTS = {"decompose": "PREDICTION...", "learn": "[NAME or FILE | --results [LOG...]]", "class": "[LESSON]"}
_NEGATIVE = re.compile(r"-[^-h].*|-h.+")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}; see {self.prog} --help")

    def print_help(self, file: object = None) -> None:
        write(self.format_help().rstrip("\n"))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        write(f"bvtui {version('bvtui')}")
        parser.exit()


class _AddNames(argparse.Action):
    """A list given twice is one longer list, so that no name is lost."""

    def __call__(self, parser: argparse.ArgumentParser, found: argparse.Namespace, names: object, *_: object) -> None:
        earlier = getattr(found, self.dest)
        setattr(found, self.dest, f"{earlier},{names}" if earlier else names)


def _add_settings(parser: _Parser, record: type[Record], skip: tuple[str, ...] = ()) -> None:
    groups: dict[str, Any] = {}
    for name, each in record.declared().items():
        if name in skip:
            continue
        if each.group not in groups:
            groups[each.group] = parser.add_argument_group(each.group.lower())
        default = each.unset if each.default is None else each.kind.show(each.default)
        about = f"{each.help} [{default}]" if record is Settings or each.default is None else each.help
        options: dict[str, Any] = {"metavar": "X"}
        if isinstance(each.kind, Switch):
            options = {"action": argparse.BooleanOptionalAction}
        elif name == "domain":
            options = {"nargs": 2, "metavar": ("LO", "HI")}
        elif isinstance(each.kind, Names):
            options = {"action": _AddNames, "metavar": "A,B"}
        elif name == "params":
            options = {"action": "append", "metavar": "NAME=VALUE"}
        flags = [f"--{spelled(name)}", *only_if(name == "params", "--param")]
        groups[each.group].add_argument(*flags, help=about.replace("%", "%%"), **options)


def _add_look_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--theme", metavar="dark|light|contrast", help="colours; contrast is for projectors [dark]")
    add("--glyphs", metavar="braille|block|ascii", help="what charts are drawn with [braille where it works]")


def _add_class_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("lesson", nargs="?", metavar="LESSON", help="a lesson's name, number or file [choose from a list]")
    add("--port", metavar="N", help="the port to listen on; 0 takes any that is free [2222]")
    add("--listen", metavar="ADDRESS", help="this computer's address, or 0.0.0.0, lets the room in [127.0.0.1]")
    add("--code", metavar="CODE", help="the password that students give [eight random digits]")
    add("--marks", metavar="FOLDER", help="where marks, names and PINs are kept [marks-DATE]")
    _add_look_flags(parser)


def _parser(command: str) -> _Parser:
    listing = "\n".join(f"  bvtui {name:<11} {about}" for name, about in ABOUT.items())
    parser = _Parser(
        prog=f"bvtui {command}".strip(),
        usage=f"%(prog)s {_SUBJECTS.get(command, '[FILE]')} [options]",
        description=ABOUT.get(command, f"Explore the bias-variance decomposition live, or:\n\n{listing}"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    if command == "class":
        _add_class_flags(parser)
        return parser
    if command:
        add("--format", metavar="table|json|csv|html", help="how to print the result [table]")
    else:
        add("--version", action=_Version, nargs=0, default=argparse.SUPPRESS, help="print the version")
        add("--page", metavar="NAME", help="the page to open on, such as darts or select")
        add("--pane", metavar="NAME", help="with --figure, just this chart of the page, such as curves or board")
    if command != "learn":
        does = "write the result as a figure too" if command else "write the page as a figure, and open nothing"
        add("--figure", metavar="OUT.png|svg|pdf", help=does)
    if command in ("", "sweep", "select"):
        add("--chart", metavar="stacked|log|linear", help="the terms stacked, or as lines on either axis [stacked]")
    if command in ("", "learn", "sweep"):
        _add_look_flags(parser)
    if command == "decompose":
        add("predictions", nargs="+", metavar="PREDICTION", help=Hand.declared()["predictions"].help)
        _add_settings(parser, Hand, skip=("predictions",))
    elif command == "learn":
        what = "a lesson's name, number or file; mystery, mystery-labels or mystery-table; or with --results, logs"
        add("names", nargs="*", metavar="NAME or FILE", help=what)
        add("--list", action="store_const", const=True, help="print one line for each lesson")
        add("--check", action="store_const", const=True, help="replay the lesson named, or all, on several seeds")
        add("--results", action="store_const", const=True, help="print your marks, or a sheet of the logs named")
        add("--by", metavar="student|question", help="with --results, the rows of the sheet [student]")
        add("--restart", action="store_const", const=True, help="begin at the first step, not where you left off")
        add("--seed", metavar="N", help="which mystery case to deal [one of your own]")
    else:
        add("file", nargs="?", metavar="FILE", help="a table, or a saved .toml experiment")
        add("--preset", metavar="NAME", help=f"start from {listed(PRESETS, 'or')}")
        if command == "sweep":
            add("--plot", action="store_const", const=True, help="draw the chart too")
        if command == "diagnose":
            add(
                "--details",
                action="store_const",
                const=True,
                help="on a table, say what was read and how it was judged",
            )
            _add_settings(parser, Scores, skip=("floor", "metric"))
        _add_settings(parser, Settings)
    return parser


def parse(arguments: list[str]) -> tuple[str, dict[str, Any]]:
    """The command's name, empty for the explorer, and whatever was given."""
    command = arguments[0] if arguments and arguments[0] in ABOUT else ""
    # A leading space keeps argparse from taking -1e3 or -x^2 for a flag.
    rest = [f" {each}" if _NEGATIVE.fullmatch(each) else each for each in arguments[bool(command) :]]
    parser = _parser(command)
    found, unknown = (parser.parse_known_intermixed_args if command == "learn" else parser.parse_known_args)(rest)
    if unknown:
        near = difflib.get_close_matches(unknown[0], re.findall(r"--[a-z-]+", parser.format_help()), n=1, cutoff=0.7)
        parser.error(
            f"{quoted(unknown[0].strip())} is not an option here" + "".join(f" (did you mean {n}?)" for n in near)
        )
    return command, {name: value for name, value in vars(found).items() if value is not None}
