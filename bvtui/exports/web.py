"""A poster and a report as HTML that needs no other file, runs no script and asks nothing of the network."""

import base64
import html
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bvtui.analyses.passages import Paragraph, Passage, Table
from bvtui.analyses.report import Report
from bvtui.core.extras import has_figures_extra, how_to_install
from bvtui.core.settings.record import spelled
from bvtui.core.text import only_if, plain
from bvtui.exports.pictures import on_paper
from bvtui.render.poster import Poster

# Every rule is within the one class, so that a notebook's own page is left alone.
_STYLE = """
.bvtui { max-width: 64rem; line-height: 1.45; }
.bvtui h2 { font-size: 1.45em; line-height: 1.25; }
.bvtui p { margin: 0.4em 0; overflow-wrap: anywhere; }
.bvtui img { display: block; width: 100%; height: auto; margin: 0.8em 0; }
.bvtui .table { overflow-x: auto; margin: 0.8em 0; }
.bvtui table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
.bvtui th, .bvtui td { padding: 0.2em 0.7em; text-align: right; white-space: nowrap; border-bottom: 1px solid #8884; }
.bvtui .left { text-align: left; }
"""
_BODY_STYLE = "font-family: system-ui, sans-serif; color: #1a1a1a; background: #fff; margin: 2rem auto; padding: 0 1rem"


def page(poster: Poster | None, report: Report | None) -> str:
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
        # An icon of its own, or a browser would ask for one.
        f'<link rel="icon" href="data:,"><title>{_text(_heading(poster, report))}</title></head>',
        f'<body style="{_BODY_STYLE}; max-width: 64rem">',
        fragment(poster, report, folded=False),
        "</body>",
        "</html>",
    ]
    return "\n".join(lines)


def fragment(poster: Poster | None, report: Report | None, folded: bool = True) -> str:
    """`folded` keeps the settings out of sight until they are clicked."""
    parts = [f"<style>{_STYLE}</style>", f"<h2>{_text(_heading(poster, report))}</h2>"]
    if poster:
        parts.append(_figure(poster))
    if report:
        parts += [_passage(each) for each in report.passages() if each]
        if settings := report.to_dict().get("settings"):
            summary = "<summary>The settings that reproduce it</summary>"
            parts.append(f"<details{'' if folded else ' open'}>{summary}{_settings(settings)}</details>")
    # The other classes keep a notebook's MathJax from reading the dollars in a column's name.
    return "\n".join(['<div class="bvtui tex2jax_ignore mathjax_ignore">', *parts, "</div>"])


def _heading(poster: Poster | None, report: Report | None) -> str:
    if poster:
        return poster.heading or poster.sections[0].title
    return report.file_stem.capitalize() if report else ""


def _text(text: str) -> str:
    """In ASCII, which survives whatever encoding a shell gives the file."""
    return html.escape(plain(text)).encode("ascii", "xmlcharrefreplace").decode()


def _figure(poster: Poster) -> str:
    if not has_figures_extra():
        return f"<p><small>{_text(how_to_install('figures', 'A figure here'))}</small></p>"
    picture = base64.b64encode(on_paper(replace(poster, heading="")).as_file("svg")).decode()
    about = "; ".join(section.title for section in poster.sections)
    return f'<img alt="{_text(about)}" src="data:image/svg+xml;base64,{picture}">'


def _passage(passage: Passage) -> str:
    if not isinstance(passage, Table):
        return f"<p>{_text(passage.text if isinstance(passage, Paragraph) else passage)}</p>"

    def row(cells: Sequence[str], tag: str) -> str:
        opened = (f'<{tag} class="left">' if i in passage.left else f"<{tag}>" for i in range(len(cells)))
        return f"<tr>{''.join(f'{a}{_text(b.strip())}</{tag}>' for a, b in zip(opened, cells, strict=True))}</tr>"

    head = only_if(passage.headed, f"<thead>{row(passage.rows[0], 'th')}</thead>")
    body = (row(cells, "td") for cells in passage.rows[len(head) :])
    return "\n".join(['<div class="table"><table>', *head, "<tbody>", *body, "</tbody></table></div>"])


def _settings(settings: dict[str, Any]) -> str:
    def shown(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ",".join(map(str, value)) if isinstance(value, list) else str(value)

    rows = [[spelled(name), shown(value)] for name, value in settings.items() if value is not None]
    return _passage(Table(rows, left=frozenset({0, 1}), gap=0, headed=False))
