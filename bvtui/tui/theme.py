"""A look, in the forms that Textual takes: a theme whose variables are the inks, and filters for plain terminals."""

from collections.abc import Iterable

from rich.color import Color
from rich.segment import Segment
from textual.color import Color as ThemeColor
from textual.content import Content, Span
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

from bvtui.core.text import plain
from bvtui.render.colours import INKS
from bvtui.render.look import Look
from bvtui.render.text import Row


def theme_for(look: Look) -> Theme:
    colours = {ink: Color.from_ansi(look.colour(ink)).get_truecolor().hex for ink in INKS}
    back, faint, dim = colours["back"], colours["faint"], colours["dim"]
    # With 16 colours the inks go by name: by value, dark grey would be rounded to light grey.
    inks = {ink: ThemeColor(0, 0, 0, ansi=look.colour(ink)).css for ink in INKS} if look.colours == 16 else colours
    variables = {f"ink-{ink}": colour for ink, colour in inks.items()}
    variables |= {f"scrollbar{state}": dim for state in ("", "-hover", "-active")}
    variables |= {f"scrollbar-background{state}": back for state in ("", "-hover", "-active")}
    variables |= {"footer-background": back, "footer-key-foreground": colours["accent"], "border-blurred": faint}
    variables |= {"footer-description-foreground": dim, "input-selection-background": faint}
    return Theme(
        f"bvtui-{look.theme}",
        colours["accent"],
        foreground=colours["text"],
        background=back,
        surface=back,
        panel=back,
        dark=look.theme != "light",
        variables=variables,
    )


def content(rows: Iterable[Row]) -> Content:
    """Its inks follow the theme. It is never parsed as markup."""
    text, spans = "", []
    for number, row in enumerate(rows):
        text += "\n" if number else ""
        for words, ink in row:
            if ink != "text" and (ink == "chosen" or words.strip()):
                spans.append(Span(len(text), len(text) + len(words), _style(ink)))
            text += plain(words)
    return Content(text, spans)


def _style(ink: str) -> str:
    return {"chosen": "$ink-chosen reverse", "strong": "$ink-strong bold", "total": "$ink-total bold"}.get(
        ink, f"$ink-{ink}"
    )


class _AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [each._replace(text=_ASCII.spell(each.text)) for each in segments]


_ASCII, _ASCII_ONLY, _NO_COLOUR = Look(glyphs="ascii"), _AsciiOnly(), NoColor()


def filters_for(look: Look) -> list[LineFilter]:
    filters: list[LineFilter] = [] if look.colours else [_NO_COLOUR]
    return [*filters, _ASCII_ONLY] if look.glyphs == "ascii" else filters
