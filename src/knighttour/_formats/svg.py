"""A tour as a vector picture."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import style
from .embedded import carried_path
from .style import Layout

if TYPE_CHECKING:
    from .._walk import Walk

_MOST_SHADES = 256
_NOTEBOOK_PIXELS = 480


def write_svg(tour: Walk) -> Iterator[bytes]:
    yield _svg(tour, None, f"<metadata>{carried_path(tour)}</metadata>").encode()


def notebook_svg(tour: Walk) -> str:
    return _svg(tour, _NOTEBOOK_PIXELS, "")


def _svg(tour: Walk, longest: int | None, metadata: str) -> str:
    if style.has_lines(tour):
        layout = Layout(tour)
        width, height, body = layout.width, layout.height, "\n".join(_drawing(tour, layout))
    else:
        from .raster import PIXELS, encode, shaded

        image = shaded(tour, longest or PIXELS)
        width, height = image.size
        data = base64.b64encode(encode(image, "PNG")).decode()
        body = (
            f'<image width="{width}" height="{height}" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{data}"/>'
        )
    scale = min(1, (longest or 10**6) / max(width, height))
    kind = "closed" if tour.closed else "open" if tour.is_whole else "unfinished"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * scale:g}" height="{height * scale:g}">\n'
        f"<title>Knight's tour, {tour.rows} by {tour.cols}, {kind}</title>{metadata}\n"
        f"{body}\n</svg>\n"
    )


def _drawing(tour: Walk, layout: Layout) -> Iterator[str]:
    points = [layout.centre(row, col) for row, col in tour]
    yield from _board(tour, layout)
    yield f'<g fill="none" stroke-width="{layout.stroke:g}" stroke-linecap="round" '
    yield 'stroke-linejoin="round">'
    colours = style.hex_shades(min(len(tour), _MOST_SHADES))
    if tour.closed:
        dashes = f'stroke-dasharray="0.1 {2 * layout.stroke:g}"'
        yield _line([points[-1], points[0]], colours[-1], dashes)
    for index, colour in enumerate(colours):
        first, last = (n * len(tour) // len(colours) for n in (index, index + 1))
        yield _line(points[first : last + 1], colour)
    (x, y), ring = points[-1], layout.ring
    yield f'<rect x="{x - ring:g}" y="{y - ring:g}" width="{2 * ring:g}" height="{2 * ring:g}" '
    yield f'stroke="{colours[-1]}"/>'
    yield f'<circle cx="{points[0][0]:g}" cy="{points[0][1]:g}" r="{ring:g}" '
    yield f'stroke="{style.START}"/></g>'
    if layout.numbered:
        yield from _numbers(tour, layout, points)
    else:
        for x, y in (points[step - 1] for step in tour.board.clues if step <= len(tour)):
            yield f'<circle cx="{x:g}" cy="{y:g}" r="{2 * layout.radius:g}" fill="{style.INK}"/>'


def _board(tour: Walk, layout: Layout) -> Iterator[str]:
    cell, margin = layout.cell, layout.margin
    board = f'x="{margin}" y="{margin}" width="{tour.cols * cell}" height="{tour.rows * cell}"'
    yield f'<rect width="{layout.width}" height="{layout.height}" fill="{style.PAPER}"/>'
    yield f'<rect {board} fill="{style.LIGHT}"/>'
    # A dashed stripe a row needs no id, which two pictures on one page would share.
    stripes = (
        f"M{margin + cell * (1 - row % 2)} {layout.centre(row, 0)[1]:g}H{layout.width - margin}"
        for row in range(tour.rows)
    )
    yield f'<g stroke="{style.DARK}" stroke-width="{cell}" stroke-dasharray="{cell}">'
    yield "".join(f'<path d="{stripe}"/>' for stripe in stripes) + "</g>"
    holes = "".join(
        f"M{margin + col * cell} {margin + row * cell}h{cell}v{cell}h-{cell}z"
        for row, col in tour.board.each_hole()
    )
    if holes:
        yield f'<path fill="{style.HOLE}" d="{holes}"/>'


def _line(points: list[tuple[float, float]], colour: str, extra: str = "") -> str:
    listed = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polyline points="{listed}" stroke="{colour}" {extra}/>'


def _numbers(tour: Walk, layout: Layout, points: list[tuple[float, float]]) -> Iterator[str]:
    yield '<g font-family="Helvetica,Arial,sans-serif" text-anchor="middle" '
    yield f'font-size="{layout.font:g}">'
    for step, ((x, y), colour) in enumerate(zip(points, style.hex_shades(len(tour)), strict=True)):
        fill, ink = style.disc_colours(tour, step + 1)
        yield (
            f'<circle cx="{x:g}" cy="{y:g}" r="{layout.radius:g}" fill="{fill}" '
            f'stroke="{colour}" stroke-width="{layout.stroke / 2:g}"/>'
            f'<text x="{x:g}" y="{y:g}" dy=".35em" fill="{ink}">{step + 1}</text>'
        )
    for x, y, label in layout.labels(tour):
        yield f'<text x="{x:g}" y="{y:g}" dy=".35em" fill="{style.FAINT}">{label}</text>'
    yield "</g>"
