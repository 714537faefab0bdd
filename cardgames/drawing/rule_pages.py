"""Rules as HTML: one rule, the whole book in a notebook, and the page to print."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Protocol

from cardgames.drawing.svg import FONT, SERIF, Picture
from cardgames.support.markup import escape


class RuleText(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def origin(self) -> str: ...


Sections = Mapping[str, Sequence[RuleText]]

ORIGINS = {
    "printed": "in the English rules",
    "reported": "from a published description or review",
    "ruling": "our decision where the texts are silent or disagree",
    "app": "needed on a screen only",
}
_BADGE_COLOURS = {"printed": "#23683f", "reported": "#1f5c9e", "ruling": "#96500a", "app": "#5f6368"}

_PRINT_STYLE = f"""
@page {{ margin: 11mm }}
body {{ font: 8.2pt/1.27 {FONT}; color: #1d1a16; background: #fff; max-width: 188mm; margin: 0 auto }}
@media screen {{ body {{ padding: 10mm }} }}
h1 {{ font: bold 19pt {SERIF}; margin: 0 }}
h2 {{ font: bold 10pt {SERIF}; margin: 5pt 0 2pt; border-bottom: .6pt solid #888; break-after: avoid }}
p {{ margin: 0 0 2.4pt; break-inside: avoid }}
header {{ display: flex; gap: 5mm; align-items: center; margin-bottom: 3pt }}
header img {{ flex: none }}
.columns {{ columns: 2; column-gap: 6mm }}
aside {{ border: .8pt solid #555; border-radius: 4pt; padding: 0 7pt 3pt; margin-top: 5pt }}
aside p::before {{ content: "☐ " }}
footer {{ margin-top: 4pt; color: #555; font-size: 7pt }}
"""


def _badge(origin: str) -> str:
    style = (
        f"background-color:{_BADGE_COLOURS[origin]};color:#fff;border-radius:9px;padding:1px "
        "8px;font-size:85%"
    )
    return f'<span title="{ORIGINS[origin]}" style="{style}">{origin}</span>'


def rule_html(rule: RuleText) -> str:
    return (
        f'<p style="border-left:4px solid {_BADGE_COLOURS[rule.origin]};padding-left:10px;max-width:760px">'
        f"<b>{escape(rule.title)}</b> {_badge(rule.origin)}<br>{escape(rule.text)}</p>"
    )


def rulebook_html(title: str, introduction: str, sections: Sections) -> str:
    key = "<br>".join(f"{_badge(origin)} {meaning}" for origin, meaning in ORIGINS.items())
    body = "".join(
        f"<h4>{escape(heading)}</h4>{''.join(map(rule_html, rules))}" for heading, rules in sections.items()
    )
    return f'<h3>{escape(title)}</h3><p style="max-width:760px">{escape(introduction)}</p><p>{key}</p>{body}'


def printable_page(title: str, introduction: str, sections: Sections, layout: Picture | None) -> str:
    """The rules of a real table in reading order, with the rulings gathered into a list to agree on."""

    def paragraphs(rules: Sequence[RuleText], *origins: str) -> str:
        return "".join(
            f"<p><b>{escape(rule.title)}{'*' if rule.origin == 'reported' else ''}.</b> "
            f"{escape(rule.text)}</p>"
            for rule in rules
            if rule.origin in origins
        )

    settled = {heading: paragraphs(rules, "printed", "reported") for heading, rules in sections.items()}
    body = "".join(f"<h2>{escape(heading)}</h2>{rules}" for heading, rules in settled.items() if rules)
    rulings = "".join(paragraphs(rules, "ruling") for rules in sections.values())
    agreement = f'<aside><h2>Rulings to agree on first</h2><div class="columns">{rulings}</div></aside>'
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f"<title>{escape(title)}: the rules</title>"
        f"<style>{_PRINT_STYLE}</style></head><body>"
        f"<header><div><h1>{escape(title)}</h1><p>{escape(introduction)}</p></div>"
        f"{layout.to_html(380) if layout else ''}</header>"
        f'<main><div class="columns">{body}</div>{agreement if rulings else ""}</main>'
        f"<footer>An unofficial summary. Rules marked * are {ORIGINS['reported']}, the others are "
        f"{ORIGINS['printed']}. A ruling is {ORIGINS['ruling']}.</footer></body></html>\n"
    )
