"""Scatter plots of clusters, and the curve of SSE by k."""

import math
from typing import Any

from ..errors import InputError, brief
from ..models import rules
from ..models.pipeline import parts
from ..models.table import position_of
from . import svg
from .summaries import original_centers
from .text import columns as aligned
from .text import fixed, shown

FORMATS = rules.one_of("svg", "text")
MARKS = "abcdefghijklmnopqrstuvwxyz"

Spot = tuple[float, float]


def plot_clusters(model: Any, X: Any, format: str = "svg", columns: Any = None) -> str:
    """The rows of X by cluster, with each centre marked by its number, as "svg" or "text".

    `columns` are the names or positions of the two to plot; by default, the first numeric ones.
    """
    rules.check("format", format, FORMATS)
    preparing, last = parts(model)
    if last.TASK != "clustering":
        raise InputError(f"plot_clusters is for k-means, and this is a {type(last).__name__}")
    rows = model._run(model.stages()[:1], X)
    labels, chosen = (
        model.predict([dict(zip(model.schema_.names, r)) for r in rows]),
        axes_of(model, columns),
    )

    def spot(row: Any, names: list[Any]) -> Any:
        values = [row[names.index(name)] for name in chosen]
        return None if None in values else (values[0], values[1] if len(values) > 1 else 0.0)

    spots = [spot(row, model.schema_.names) for row in rows]
    points = [(place, label) for place, label in zip(spots, labels) if place]
    centers = [spot(center, last.schema_.names) for center in original_centers(preparing, last)]
    titles = [*map(shown, chosen), ""]
    return (scatter_svg if format == "svg" else scatter_text)(points, centers, titles)


def axes_of(model: Any, columns: Any) -> list[Any]:
    schema, prepared = model.schema_, parts(model)[1].schema_.names
    numeric = [n for n, kind in zip(schema.names, schema.categories) if not kind and n in prepared]
    rules.check("columns", columns, rules.COLUMNS)
    chosen = (
        [schema.names[position_of(schema.names, c)] for c in columns] if columns else numeric[:2]
    )
    if not 1 <= len(chosen) <= 2 or not set(chosen) <= set(numeric):
        raise InputError(f"a plot needs two numeric columns, not {brief(chosen)}")
    return chosen


class Axis:
    """Maps values to places from `start` to `end`, with a margin, and finds round ticks."""

    def __init__(self, values: list[float], start: float, end: float) -> None:
        low, high = min(values), max(values)
        margin = (high - low) / 25 or abs(low) / 10 or 1
        self.low, self.span = low - margin, high - low + 2 * margin
        self.start, self.end = start, end

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / self.span * (self.end - self.start)

    def ticks(self, least_step: float = 0) -> list[tuple[float, str]]:
        power = 10.0 ** math.floor(math.log10(self.span / 6))
        step = max(
            next(power * m for m in (1, 2, 5, 10) if self.span / (power * m) <= 6), least_step
        )
        first, last = math.ceil(self.low / step), math.floor((self.low + self.span) / step)
        size = max(abs(first), abs(last), 1)
        digits = max(len(str(size)) + 1, 6)
        return [(self(i * step), f"{i * step:.{digits}g}") for i in range(first, last + 1)]


class Frame:
    """Two axes around some spots, with their ticks and titles as `shapes`."""

    def __init__(self, spots: list[Spot], titles: list[str], size: Spot, x_step: float = 0) -> None:
        top, bottom = 28, 28 + size[1]
        self.y = Axis([y for _, y in spots], bottom, top)
        left = 16 + max(svg.pixels(label) for _, label in self.y.ticks())
        right = left + size[0]
        self.x = Axis([x for x, _ in spots], left, right)
        self.across = max(right + 44, *(left + svg.pixels(title) + 8 for title in titles))
        self.down = bottom + 44
        self.shapes = [
            svg.box(left, top, size[0], size[1], "none", svg.FAINT),
            svg.text(max(left, right - svg.pixels(titles[0])), bottom + 36, titles[0]),
            svg.text(left, top - 10, titles[1]),
        ]
        for x, label in self.x.ticks(x_step):
            self.shapes += [svg.line([(x, bottom), (x, bottom + 4)])]
            self.shapes += [svg.text(x, bottom + 17, label, "middle")]
        for y, label in self.y.ticks():
            self.shapes += [
                svg.line([(left - 4, y), (left, y)]),
                svg.text(left - 8, y + 4, label, "end"),
            ]


def scatter_svg(points: list[tuple[Spot, int]], centers: list[Spot], titles: list[str]) -> str:
    frame = Frame([spot for spot, _ in points] + centers, titles, (680, 560))
    radius = 3 if len(points) < 1000 else 1.5
    shapes = [svg.circle(frame.x(x), frame.y(y), radius, svg.color(c)) for (x, y), c in points]
    for label, (x, y) in enumerate(centers):
        shapes.append(
            svg.circle(frame.x(x), frame.y(y), 6 + 2.5 * len(str(label)), "#ffffff", svg.INK)
        )
        shapes.append(svg.text(frame.x(x), frame.y(y) + 4, str(label), "middle"))
    return svg.picture(frame.across, frame.down, frame.shapes + shapes)


def scatter_text(points: list[tuple[Spot, int]], centers: list[Spot], titles: list[str]) -> str:
    """Cluster 0 is drawn with a, 1 with b, and so on. A centre is its number in brackets."""
    across, down = 72, 20 if len(centers) < 12 else 40
    xs, ys = [list(values) for values in zip(*[spot for spot, _ in points], *centers)]
    column, row = Axis(xs, 0, across), Axis(ys, down, 0)
    grid = [[" "] * across for _ in range(down)]
    marks = [(spot, MARKS[label % len(MARKS)]) for spot, label in points]
    for (x, y), mark in marks + [(spot, f"[{label}]") for label, spot in enumerate(centers)]:
        start = min(max(int(column(x)) - len(mark) // 2, 0), across - len(mark))
        grid[min(int(row(y)), down - 1)][start : start + len(mark)] = mark
    ranges = [
        f"{title} from {min(v):g} to {max(v):g}" for title, v in zip(titles, (xs, ys)) if title
    ]
    lines = [("|" + "".join(cells)).rstrip() for cells in grid]
    return "\n".join([*ranges[1:], *lines, "+" + "-" * across, ranges[0].rjust(across + 1)])


def plot_sse(choice: dict[str, Any], format: str = "svg") -> str:
    """The curve of SSE by k, from what `choose_k` returns, as "svg" or "text"."""
    rules.check("format", format, FORMATS)
    if not (isinstance(choice, dict) and {"k", "sse", "silhouette", "suggested"} <= set(choice)):
        raise InputError(f"plot_sse takes what choose_k returns, not {brief(choice)}")
    spots, best = list(zip(choice["k"], choice["sse"])), choice["suggested"]
    if format == "text":
        rows = [["k", "SSE", "silhouette"]]
        bars = [""]
        for (k, sse), score in zip(spots, choice["silhouette"]):
            rows.append([str(k), fixed(sse), "" if score is None else f"{score:.4f}"])
            bar = "#" * round(40 * sse / (max(choice["sse"]) or 1))
            bars.append(bar + ("  <- suggested" if k == best else ""))
        lines = aligned([[*row, "|"] for row in rows], left=0).split("\n")
        return "\n".join(line + bar for line, bar in zip(lines, bars))
    frame = Frame(
        [*spots, (best, 0.0)], [f"k (the silhouette suggests {best})", "SSE"], (480, 300), 1
    )
    places = [(frame.x(k), frame.y(sse)) for k, sse in sorted(spots)]
    dots = [svg.circle(frame.x(k), frame.y(sse), 4, svg.color(int(k == best))) for k, sse in spots]
    return svg.picture(
        frame.across, frame.down, [*frame.shapes, svg.line(places, svg.color(0)), *dots]
    )
