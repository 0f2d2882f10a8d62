"""Pictures as PNG, and a tour as a GIF animation."""

from __future__ import annotations

import functools
import io
from collections.abc import Iterator
from typing import Any

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from ...._errors import InputError
from ...._model.walk import Walk
from ..embedded import carried_path
from ..look import Look
from .figures import Boxes, Disc, Figure, Line, Point, Scene, Text
from .scene import has_lines, scene_of
from .shading import LEVELS, levels_of, shaded
from .style import PAPER, palette_of, rgb

_MOST_ZIPPED_TEXT = 1 << 20  # Pillow unpacks no more
_GIF_PIXELS, _MOST_GIF_PIXELS = 640, 1536
_GIF_FRAMES = 100
_GIF_SECONDS = 12
_SMOOTHING = 3  # Pillow draws hard edges, so draw larger and scale down


def write_png(tour: Walk, look: Look) -> Iterator[bytes]:
    scene, info = scene_of(tour, look), PngImagePlugin.PngInfo()
    carried = carried_path(tour, look)
    info.add_text("comment", carried, zip=len(carried) < _MOST_ZIPPED_TEXT)
    yield encode(scene.image or next(_drawn(scene, [len(tour)])), "PNG", pnginfo=info)


def write_gif(tour: Walk, look: Look) -> Iterator[bytes]:
    if (look.pixels or 0) > _MOST_GIF_PIXELS:
        raise InputError(f"a gif has a limit of {_MOST_GIF_PIXELS:,} pixels a side")
    if has_lines(tour, look):
        scene = scene_of(tour, look, _GIF_PIXELS)
        steps = sorted({figure.step for figure in scene.figures} - {0}) or [0]
        count = min(len(steps), _GIF_FRAMES)
        lengths = [steps[len(steps) * (frame + 1) // count - 1] for frame in range(count)]
        drawn = list(_drawn(scene, lengths))
        palette = _palette(drawn[-1], look)
        frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in drawn]
    else:
        levels, count = levels_of(tour, look, look.pixels or _GIF_PIXELS), _GIF_FRAMES
        frames = [shaded(levels, tour, look, LEVELS * (n + 1) // count) for n in range(count)]
    pause = min(300, 1000 * _GIF_SECONDS // count) // 10 * 10
    yield encode(
        frames[0],
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[pause] * (count - 1) + [2500] if count > 1 else 2500,
        loop=0,
        optimize=False,
        comment=carried_path(tour, look),
    )


def printable_png(scene: Scene) -> bytes:
    """In grey, at 300 dpi where the scene has 100."""
    image = Image.new("L", (scene.width * _SMOOTHING, scene.height * _SMOOTHING))
    pen = ImageDraw.Draw(image)
    for figure in scene.figures:
        _draw(pen, figure)
    return encode(image, "PNG", dpi=(100 * _SMOOTHING,) * 2)


def _palette(last_frame: Image.Image, look: Look) -> Image.Image:
    """One palette for all frames keeps them from flickering, and their differences small."""
    colours = palette_of(look)
    flat = (PAPER, colours.light, colours.dark, colours.hole, colours.ink, colours.start)
    palette = last_frame.quantize(255 - len(flat), Image.Quantize.MAXCOVERAGE)
    palette.putpalette(b"".join(map(rgb, flat)) + bytes(palette.getpalette() or []))
    return palette


def encode(image: Image.Image, format: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def _drawn(scene: Scene, lengths: list[int]) -> Iterator[Image.Image]:
    """The drawing of the tour's first squares, for each of these growing lengths."""
    image = Image.new("RGB", (scene.width * _SMOOTHING, scene.height * _SMOOTHING))
    pen, done = ImageDraw.Draw(image), -1
    for length in lengths:
        for figure in scene.figures:
            stays_on_top = figure.step and isinstance(figure, Disc | Text)
            if figure.step <= length and (figure.step > done or stays_on_top):
                _draw(pen, figure)
        done = length
        yield image.reduce(_SMOOTHING)


_font = functools.lru_cache(8)(ImageFont.load_default)


def _box(corner: Point, size: Point) -> list[float]:
    near = [value * _SMOOTHING for value in corner]
    return [*near, *(near[axis] + max(0, size[axis] * _SMOOTHING - 1) for axis in (0, 1))]


def _around(centre: Point, reach: float) -> list[float]:
    return _box((centre[0] - reach, centre[1] - reach), (2 * reach, 2 * reach))


def _draw(pen: ImageDraw.ImageDraw, figure: Figure) -> None:
    match figure:
        case Boxes(corners, size, colour):
            for corner in corners:
                pen.rectangle(_box(corner, size), colour)
        case Line(points, colour, width):
            places = [value * _SMOOTHING for point in points for value in point]
            pen.line(places, colour, max(1, round(width * _SMOOTHING)))
            for point in points[1:]:
                pen.ellipse(_around(point, width / 2), colour)
        case Disc(centre, radius, fill, outline, width):
            edge = max(1, round(width * _SMOOTHING))
            pen.ellipse(_around(centre, radius + width / 2), fill, outline, edge)
        case Text((x, y), text, height, colour):
            font = _font(max(1, height * _SMOOTHING))
            pen.text((x * _SMOOTHING, y * _SMOOTHING), text, colour, font, anchor="mm")
