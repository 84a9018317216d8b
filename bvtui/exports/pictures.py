"""The way to the Matplotlib renderer, which is an extra."""

from pathlib import Path
from typing import TYPE_CHECKING

from bvtui.core.errors import BadInput
from bvtui.core.extras import require_figures_extra
from bvtui.core.text import listed, quoted
from bvtui.render.poster import Poster

if TYPE_CHECKING:
    from bvtui.render.paper.sheet import Sheet

SUFFIXES = (".png", ".svg", ".pdf")


def picture_kind(path: Path) -> str:
    """Such as 'png'. It refuses one that could not be drawn."""
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(f"figure must be a file name ending in {listed(SUFFIXES, 'or')}, not {quoted(path.name)}")
    require_figures_extra("a figure")
    return path.suffix.lower().removeprefix(".")


def on_paper(poster: Poster) -> "Sheet":
    require_figures_extra("a figure")
    from bvtui.render.paper.layout import drawn

    return drawn(poster)
