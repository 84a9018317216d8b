"""How a command gives its result: as text in some format, with a chart in the terminal, or as a figure too."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from bvtui.analyses.report import Report
from bvtui.analyses.sweeps import Sweep
from bvtui.cli.streams import CannotWrite, say, write
from bvtui.core.errors import BadInput
from bvtui.core.extras import has_figures_extra, how_to_install
from bvtui.core.settings.kinds import Choice
from bvtui.core.settings.record import checked
from bvtui.core.text import plain, quoted
from bvtui.figures.curves import CHART_STYLES, ChartStyle, capacity_curves
from bvtui.files import refuse_unwritable, write_whole


class FigureFile(NamedTuple):
    path: Path
    kind: str

    @classmethod
    def taken_from(cls, given: dict[str, Any]) -> "FigureFile | None":
        if "figure" not in given:
            return None
        from bvtui.exports.pictures import picture_kind

        path = Path(os.path.expanduser(given.pop("figure").strip()))
        kind = picture_kind(path)
        refuse_unwritable(path)
        return cls(path, kind)

    def write(self, picture: bytes) -> None:
        """Naming a file on a command line is asking for it to be replaced, as it is after `>`."""
        write_whole(self.path, picture, overwrite=True)


@dataclass
class Output:
    format: str
    figure: FigureFile | None
    plot: bool
    chart: ChartStyle
    theme: str | None
    glyphs: str | None
    details: bool = False
    begun: str = ""  # the lines that were printed while the rest was being worked out

    @classmethod
    def taken_from(cls, given: dict[str, Any]) -> Self:
        """Its flags are removed, and refused now if they would fail after the work."""
        style = checked("format", Choice(("table", "json", "csv", "html")), given.pop("format", "table"))
        plot, figure = given.pop("plot", False), FigureFile.taken_from(given)
        if plot and style != "table":
            raise BadInput(f"plot goes with format table, not {quoted(style)}")
        if "chart" in given and not (plot or figure or style == "html"):
            raise BadInput("chart says how to draw, and nothing is drawn: add --figure OUT.png, for one")
        chart = checked("chart", Choice(CHART_STYLES), given.pop("chart", "stacked"))
        look = given.pop("theme", None), given.pop("glyphs", None)
        return cls(style, figure, plot, chart, *look, given.pop("details", False))

    def begin(self, lines: str) -> None:
        if self.format == "table":
            if sys.stderr.isatty():
                say("\x1b[K", end="")  # the percentage
            write(lines)
            self.begun = f"{lines}\n"

    def show(self, report: Report) -> None:
        chart = self._in_the_terminal(report) if self.plot and isinstance(report, Sweep) else []
        try:
            for text in (self._text(report), *chart):
                write(text)
        except CannotWrite:  # as when head has read enough, which is no reason to lose the figure
            self._write_figure(report)
            raise
        self._write_figure(report)

    def _text(self, report: Report) -> str:
        if self.format == "csv" and (notes := dict.fromkeys([*report.read, *report.to_dict().get("notes", ())])):
            say(plain(" ".join(notes)))
        if self.format == "table":
            return (report.as_text(report.passages()) if self.details else str(report)).removeprefix(self.begun)
        if self.format != "html":
            return report.to_json() if self.format == "json" else report.to_csv()
        from bvtui.exports.results import Exports

        exports = Exports(report, self.chart)
        if exports.poster and not has_figures_extra():
            say(f"bvtui: {how_to_install('figures', 'a figure on the page')}")
        return exports.page()

    def _write_figure(self, report: Report) -> None:
        if self.figure:
            from bvtui.exports.results import Exports

            self.figure.write(Exports(report, self.chart).figure().as_file(self.figure.kind))

    def _in_the_terminal(self, swept: Sweep) -> list[str]:
        from bvtui.render.cells import render
        from bvtui.render.look import look_here

        look, width = look_here(self.theme, self.glyphs), min(max(shutil.get_terminal_size().columns, 40), 100)
        spelled = look.ansi if sys.stdout.isatty() and look.colours else look.plain_text
        figure = capacity_curves(swept, style=self.chart)
        title, caption = (look.spell(text).center(width).rstrip() for text in (figure.title, figure.caption))
        return ["", title, *map(spelled, render(figure, width, 20, look).rows), caption]
