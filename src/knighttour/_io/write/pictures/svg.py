"""A scene as SVG."""

from __future__ import annotations

import base64
import html

from ...marks import CARRIED_MARK
from ..font import family_of
from ..scenes.figures import BASELINE, Boxes, Disc, Figure, Line, Scene, Text, Trail, opacity

_FAMILIES = "Helvetica,Arial,sans-serif"


def picture(scene: Scene, title: str, carried: str = "", scale: float = 1) -> str:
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
        f"<title>{title}</title>{carried and f'<metadata>{carried}</metadata>'}\n"
        '<g fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" '
        f'font-family="{_FAMILIES}">\n{body}\n</g>\n</svg>\n'
    )


def _escaped(text: str) -> str:
    """So that it is neither markup, nor taken for the tour that the picture carries."""
    return html.escape(text).replace(CARRIED_MARK, CARRIED_MARK.replace("-", "&#45;"))


def _paint(part: str, colour: str) -> str:
    """Many programs that read SVG know no colour of eight digits."""
    return f'{part}="{colour[:7]}"' + f' {part}-opacity="{opacity(colour)}"' * (len(colour) > 7)


def _pen(colour: str, width: float) -> str:
    return f'{_paint("stroke", colour)} stroke-width="{width:g}"'


def _element(figure: Figure) -> str:
    match figure:
        case Boxes(corners, (wide, tall), colour):
            path = "".join(f"M{x:g} {y:g}h{wide:g}v{tall:g}h-{wide:g}z" for x, y in corners)
            return f'<path {_paint("fill", colour)} d="{path}"/>'
        case Line(points, colour, width):
            listed = " ".join(f"{x:g},{y:g}" for x, y in points)
            return f'<polyline points="{listed}" {_pen(colour, width)}/>'
        case Trail(_, _, origin, unit, colour, width):
            path = figure.spelled("M%s %s", "L%s %s") + "Z" * figure.is_loop
            place = f'transform="translate({origin:g} {origin:g}) scale({unit:.9g})"'
            return f'<path fill="none" {_pen(colour, width / unit)} {place} d="{path}"/>'
        case Disc((x, y), radius, fill, outline, width):
            paint = (_paint("fill", fill) if fill else 'fill="none"') + (
                f" {_pen(outline, width)}" if outline else ""
            )
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {paint}/>'
        case Text((x, y), text, size, colour, _, font):
            style = f'font-size="{size:g}" {_paint("fill", colour)}'
            if font:
                style += f' font-family="{_escaped(repr(family_of(font)))},{_FAMILIES}"'
            return f'<text x="{x:g}" y="{y + BASELINE * size:g}" {style}>{_escaped(text)}</text>'
