"""The few SVG shapes that the pictures are made of."""

import colorsys
from html import escape

from .text import width

CELL = 7.4  # pixels: the width of a character in a 12-pixel monospace font, with a little over
INK, FAINT = "#222222", "#8a8a8a"
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442")


class Picture(str):
    """SVG source, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


def picture(across: float, down: float, shapes: list[str]) -> Picture:
    """It brings its own white ground, so that it can be read on a dark page."""
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across:.0f}" height="{down:.0f}" '
        f'viewBox="0 0 {across:.0f} {down:.0f}" font-size="12" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">'
    )
    return Picture("\n".join([head, box(0, 0, across, down, "#ffffff"), *shapes, "</svg>"]))


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    """`words` must have been through `shown`."""
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{INK}"'
    return f"<text {place}>{escape(words)}</text>"


def box(x: float, y: float, across: float, down: float, fill: str, stroke: str = "none") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{across:.1f}" height="{down:.1f}"'
    return f'<rect {place} fill="{fill}" stroke="{stroke}"/>'


def circle(x: float, y: float, radius: float, fill: str, stroke: str = "none") -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}" stroke="{stroke}"/>'


def line(points: list[tuple[float, float]], stroke: str = FAINT) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{stroke}"/>'


def pixels(words: str) -> float:
    return CELL * width(words)


def color(number: int) -> str:
    """Seven that colour-blind readers can tell apart, and then hues a golden angle apart."""
    if number < len(PALETTE):
        return PALETTE[number]
    rgb = colorsys.hls_to_rgb(number * 0.381966 % 1, (0.35, 0.5, 0.65)[number % 3], 0.6)
    return "#" + "".join(f"{round(255 * part):02x}" for part in rgb)
