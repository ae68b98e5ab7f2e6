"""A bar chart in SVG: our time for each case, with the best other code's as 1."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.sax.saxutils import escape

# There is no background. Each colour has a contrast of at least 4 to 1 on white and on near-black.
_INK, _WIN, _LOSS = "#737b85", "#2f7bdc", "#c8601a"
# In pixels. The labels end at _LEFT, the longest bar at _RIGHT, and its note fits after that.
_WIDTH, _LEFT, _RIGHT, _MARGIN = 720, 130, 490, 8
_TITLE_HEIGHT, _HEADING_HEIGHT, _STEP, _THICKNESS = 30, 32, 26, 16

_TITLE = "Time for one pairing ÷ that of the best other code (shorter is faster)"


@dataclass(frozen=True)
class Bar:
    label: str
    ratio: float
    peer: str


def _text(x: float, y: float, words: str, more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{more}>{escape(words)}</text>'


def _bar(bar: Bar, top: int, unit: float) -> Iterator[str]:
    """The outline is the peer's time."""
    box, baseline = f'x="{_LEFT}" y="{top}" height="{_THICKNESS}" rx="2"', top + _THICKNESS - 3
    colour = _LOSS if bar.ratio > 1 else _WIN
    yield _text(_LEFT - _MARGIN, baseline, bar.label, ' text-anchor="end"')
    yield f'<rect {box} width="{bar.ratio * unit:.1f}" fill="{colour}"/>'
    yield f'<rect {box} width="{unit:.1f}" fill="none" stroke="{_INK}"/>'
    yield _text(
        _RIGHT + _MARGIN, baseline, f"{bar.ratio:.2f}", f' fill="{colour}" font-weight="600"'
    )
    yield _text(_RIGHT + _MARGIN + 40, baseline, f"of {bar.peer}")


def chart(groups: Mapping[str, Sequence[Bar]]) -> str:
    """A group without bars is left out."""
    unit = (_RIGHT - _LEFT) / max([1, *(x.ratio for bars in groups.values() for x in bars)])
    parts, y = [_text(_MARGIN, 20, _TITLE, ' font-size="16" font-weight="600"')], _TITLE_HEIGHT
    for heading, bars in groups.items():
        if bars:
            parts.append(_text(_LEFT, y + 22, heading, ' font-weight="600"'))
            y += _HEADING_HEIGHT
        for bar in bars:
            parts += _bar(bar, y, unit)
            y += _STEP
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y}" '
        f'viewBox="0 0 {_WIDTH} {y}" role="img" fill="{_INK}" font-size="14" '
        'font-family="Helvetica, Arial, sans-serif">'
    )
    return "\n".join([opening, f"<title>{escape(_TITLE)}</title>", *parts, "</svg>\n"])
