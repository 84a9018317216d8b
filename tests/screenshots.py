"""python -m tests.screenshots: runs the real app in a terminal and redraws screenshots/.

Needs Pillow and the font DejaVu Sans Mono.
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.terminal import BVTUI, Terminal

FOLDER = Path(__file__).parents[1] / "screenshots"
WIDE, TALL, FONT_SIZE = 12, 23, 20
SMALL, LARGE, NEXT = (80, 24), (120, 36), "\x1b[6~"
SHOTS = {
    "explore": (LARGE, "", ""),
    "explore-80x24": (SMALL, "", ""),
    "explore-light": (LARGE, "--theme light --capacity 1", ""),
    "explore-ascii": (SMALL, "--glyphs ascii", ""),
    "double-descent": ((200, 50), "--preset double-descent --capacity 200", ""),
    "fits": (LARGE, "", "2      "),
    "darts": (LARGE, "--capacity 10", "3"),
    "four-boards": (SMALL, "--theme contrast", "3p"),
    "diagnose": (LARGE, "--capacity 1", "4\r"),
    "levers": (SMALL, "--capacity 2", "4pp"),
    "select": (LARGE, "--seed 7", "5"),
    "tournament": (SMALL, "", "5pp"),
    "by-hand": (SMALL, "", "6"),
    "table": (LARGE, "penguins --family knn --features flipper_length_mm", "+"),
    "lesson": (SMALL, "learn dartboard", NEXT * 3 + "\r"),
}
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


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
            for bit, (column, row) in enumerate(_BRAILLE_DOTS):
                if ord(cell.data) >> bit & 1:
                    x, y = left + 1 + column * 6, top + 1 + round(row * TALL / 4)
                    draw.ellipse((x, y, x + 3, y + 3), f"#{cell.fg}")
        elif cell.data.strip():
            draw.text((left, top), cell.data, f"#{cell.fg}", fonts[cell.bold])
    return image.quantize(128, Image.Quantize.FASTOCTREE)


if __name__ == "__main__":
    for name, (size, flags, keys) in SHOTS.items():
        with (
            tempfile.TemporaryDirectory() as home,
            Terminal(*BVTUI, *flags.split(), size=size, env={"XDG_STATE_HOME": home}) as terminal,
        ):
            terminal.wait_for("Learn").until_quiet(0.7)
            for key in keys.replace(NEXT, "\0"):
                terminal.send(key.replace("\0", NEXT))
                terminal.until_quiet(0.5)
            assert "computing" not in terminal.text
            picture(terminal.screen).save(FOLDER / f"{name}.png", optimize=True)
        print(name)
