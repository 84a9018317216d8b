"""python -m tests.screenshots: runs the real app in a terminal and redraws screenshots/, with the README's animation.

Needs Pillow, the figures extra and the font DejaVu Sans Mono.
"""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import bvtui
from tests.terminal import BVTUI, Terminal

FOLDER = Path(__file__).parents[1] / "screenshots"
WIDE, TALL, FONT_SIZE = 12, 24, 20
SMALL, LARGE, NEXT = (80, 24), (120, 36), "\x1b[6~"
SHOTS = {
    "explore": (LARGE, "", ""),
    "explore-80x24": (SMALL, "", ""),
    "explore-lines": (SMALL, "", "g"),
    "explore-light": (LARGE, "--theme light --capacity 1", ""),
    "explore-ascii": (SMALL, "--glyphs ascii", ""),
    "double-descent": ((200, 50), "--preset double-descent --capacity 200", ""),
    "fits": (LARGE, "--capacity 7", "2   "),
    "three-fits": (LARGE, "--page three", ""),
    "darts": (LARGE, "--capacity 10", "3"),
    "side-by-side": (LARGE, "--capacity 1", "3v+++++++++"),
    "four-boards": (SMALL, "--theme contrast --page boards", ""),
    "diagnose": (LARGE, "--capacity 1", "4\r"),
    "levers": (SMALL, "--capacity 2 --page levers", ""),
    "select": (LARGE, "--seed 7", "5"),
    "tournament": (SMALL, "--page tournament", ""),
    "by-hand": (SMALL, "", "6"),
    "derivation": (SMALL, "--page derivation", ""),
    "labels": (LARGE, "--truth mixture --capacity 25", ""),
    "decision-map": (SMALL, "--truth mixture --page fits", ""),
    "costs": (SMALL, "--truth mixture --capacity 35 --page along", ""),
    "three-truths": (LARGE, "--preset three-truths", ""),
    "ridge-lasso": (LARGE, "--preset ridge-lasso", ""),
    "forest": (SMALL, "--preset forest", ""),
    "table": (LARGE, "penguins --family knn --features flipper_length_mm", "+"),
    "table-rows": (LARGE, "penguins --family knn", "+-"),
    "lesson": (SMALL, "learn dartboard", [NEXT] * 4 + ["\r"]),
    "class-fits": (SMALL, "learn together", [NEXT, "+++", NEXT, NEXT]),
}
# Each frame of the animation: the keys that lead to it, and how many seconds it stays.
TOUR = [
    *(("", 2.5), ("-", 0.4), ("-", 0.4), ("-", 2.5)),
    *[("+", 0.4)] * 8,
    *(("+", 2.5), ("2", 2.5), ("pp", 3), ("------4", 3)),
]

_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
_QUARTERS = ((0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8))
# As terminals draw them, edge to edge. Rectangles are in eighths of a cell.
_BLOCKS = {char: [(0, 8 - eighths, 8, 8)] for eighths, char in enumerate("▁▂▃▄▅▆▇█", 1)} | {
    char: [quarter for bit, quarter in enumerate(_QUARTERS) if lit >> bit & 1]
    for lit, char in enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", 1)
}


def picture(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * WIDE, screen.lines * TALL))
    draw = ImageDraw.Draw(image)
    cells = [(x * WIDE, y * TALL, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)]
    cells = [(left, top, cell._replace(fg=cell.bg, bg=cell.fg) if cell.reverse else cell) for left, top, cell in cells]
    for left, top, cell in cells:
        draw.rectangle((left, top, left + WIDE, top + TALL), f"#{cell.bg}")
    for left, top, cell in cells:
        if "\u2800" <= cell.data <= "\u28ff":  # the font has no braille
            for column, row in (dot for bit, dot in enumerate(_BRAILLE_DOTS) if ord(cell.data) >> bit & 1):
                x, y = left + 1 + column * WIDE // 2, top + 1 + row * TALL // 4
                draw.ellipse((x, y, x + 3, y + 3), f"#{cell.fg}")
        elif cell.data in _BLOCKS:
            for x0, y0, x1, y1 in _BLOCKS[cell.data]:
                corners = (
                    left + x0 * WIDE // 8,
                    top + y0 * TALL // 8,
                    left + x1 * WIDE // 8 - 1,
                    top + y1 * TALL // 8 - 1,
                )
                draw.rectangle(corners, f"#{cell.fg}")
        elif cell.data.strip():
            draw.text((left, top), cell.data, f"#{cell.fg}", fonts[cell.bold])
    return image.quantize(128, Image.Quantize.MAXCOVERAGE)


@contextmanager
def app(size, flags=""):
    """Yields a function that presses some keys, and then photographs the screen."""

    def after(keys):
        for key in keys:
            terminal.send(key)
            terminal.until_quiet(0.5)
        while "computing" in terminal.text or "preview" in terminal.text:
            assert terminal.until_quiet(3)[1], terminal.text
        return picture(terminal.screen)

    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(*BVTUI, *flags.split(), size=size, env={"XDG_STATE_HOME": home}) as terminal,
    ):
        terminal.wait_for("Learn").until_quiet(1.5)
        yield after


if __name__ == "__main__":
    for name, (size, flags, keys) in SHOTS.items():
        with app(size, flags) as after:
            after(keys).save(FOLDER / f"{name}.png", optimize=True)
        print(name)
    with app(SMALL) as after:
        first, *rest = (after(keys) for keys, _ in TOUR)
    durations = [round(1000 * seconds) for _, seconds in TOUR]
    first.save(FOLDER / "tour.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    bvtui.sweep().plot().savefig(FOLDER / "figure.png", dpi=90)
