"""Pictures as SVG."""

from __future__ import annotations

import base64
from collections.abc import Iterator

from ...._model.geometry.piece import title_of
from ...._model.walk import Walk
from ..embedded import carried_path
from ..look import PLAIN, Look
from .figures import DIGIT_DROP, Boxes, Disc, Figure, Line, Scene, Text

_NOTEBOOK_PIXELS = 480


def write_svg(tour: Walk, look: Look) -> Iterator[bytes]:
    from .scene import scene_of

    metadata = f"<metadata>{carried_path(tour, look)}</metadata>"
    yield document(scene_of(tour, look), title_for(tour), 1, metadata).encode()


def notebook_svg(tour: Walk) -> str:
    from .scene import has_lines, scene_of

    scene = scene_of(tour, PLAIN, None if has_lines(tour, PLAIN) else _NOTEBOOK_PIXELS)
    return document(
        scene, title_for(tour), min(1, _NOTEBOOK_PIXELS / max(scene.width, scene.height))
    )


def title_for(tour: Walk) -> str:
    kind = "closed" if tour.closed else "open" if tour.is_whole else "unfinished"
    size, noun = " by ".join(map(str, tour.board.sides)), tour.board.geometry.noun
    return f"{title_of(tour.board.leaper)}, {size}{'' if noun == 'board' else f' {noun}'}, {kind}"


def document(scene: Scene, title: str, scale: float = 1, metadata: str = "") -> str:
    width, height, body = scene.width, scene.height, "\n".join(map(_element, scene.joined()))
    if scene.image:
        from .raster import encode

        data = base64.b64encode(encode(scene.image, "PNG")).decode()
        body = (
            f'<image width="{width}" height="{height}" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{data}"/>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * scale:g}" height="{height * scale:g}">\n'
        f"<title>{title}</title>{metadata}\n"
        '<g fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" '
        f'font-family="Helvetica,Arial,sans-serif">\n{body}\n</g>\n</svg>\n'
    )


def _element(figure: Figure) -> str:
    match figure:
        case Boxes(corners, (wide, tall), colour):
            path = "".join(f"M{x:g} {y:g}h{wide:g}v{tall:g}h-{wide:g}z" for x, y in corners)
            return f'<path fill="{colour}" d="{path}"/>'
        case Line(points, colour, width):
            listed = " ".join(f"{x:g},{y:g}" for x, y in points)
            return f'<polyline points="{listed}" stroke="{colour}" stroke-width="{width:g}"/>'
        case Disc((x, y), radius, fill, outline, width):
            edge = f' stroke="{outline}" stroke-width="{width:g}"' if outline else ""
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill or "none"}"{edge}/>'
        case Text((x, y), text, size, colour):
            place = f'x="{x:g}" y="{y + DIGIT_DROP * size:g}"'
            return f'<text {place} font-size="{size:g}" fill="{colour}">{text}</text>'
