"""Everything that a renderer can draw."""

from typing import TypeAlias

from bvtui.figures.flowchart import Flowchart
from bvtui.figures.marks import Figure, Panels

Drawing: TypeAlias = Figure | Panels | Flowchart
