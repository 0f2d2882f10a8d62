"""A scene in pixels, and as PNG."""

from __future__ import annotations

import functools
import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont, PngImagePlugin, features

from ...._errors import InputError, shown
from ..font import FONT_SCALE, OUR_FONT, needs_shaping
from ..scenes.figures import BASELINE, Boxes, Disc, Figure, Line, Point, Scene, Text, Trail

_MOST_ZIPPED_TEXT = 1 << 20  # Pillow unpacks no more
_SMOOTHING = 3  # Pillow draws hard edges, so draw larger and scale down


def png(scene: Scene, carried: str) -> bytes:
    info = PngImagePlugin.PngInfo()
    info.add_text("comment", carried, zip=len(carried) < _MOST_ZIPPED_TEXT)
    return encode(scene.image or next(frames(scene, [float("inf")])), "PNG", pnginfo=info)


def printable_png(scene: Scene, is_grey: bool) -> bytes:
    """At 300 dpi where the scene has 100."""
    image = next(frames(scene, [0], 1))
    return encode(image.convert("L") if is_grey else image, "PNG", dpi=(100 * _SMOOTHING,) * 2)


def encode(image: Image.Image, format: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def frames(scene: Scene, lengths: list[Any], shrink: int = _SMOOTHING) -> Iterator[Image.Image]:
    """The drawing of the tour's first squares, for each of these growing lengths."""
    if not scene.is_translucent:
        yield from _frames_on(scene.paper, scene, lengths, shrink)
        return
    # Pillow blends only onto what is opaque. Where two grounds differ, they show through.
    grounds = (_frames_on(ground, scene, lengths, shrink) for ground in ("black", "white"))
    for on_black, on_white in zip(*grounds, strict=True):
        alpha = ImageChops.invert(ImageChops.subtract(on_white, on_black).getchannel(0))
        yield Image.merge("RGBa", [*on_black.split(), alpha]).convert("RGBA")


def _frames_on(ground: str, scene: Scene, lengths: list[Any], shrink: int) -> Iterator[Image.Image]:
    image = Image.new("RGB", (scene.width * _SMOOTHING, scene.height * _SMOOTHING), ground)
    pen, done = ImageDraw.Draw(image, "RGBA"), -1
    if scene.is_translucent:
        pen.rectangle((0, 0, *image.size), scene.paper)
    for length in lengths:
        for figure in scene.figures:
            stays_on_top = figure.step and isinstance(figure, Disc | Text)
            if figure.step <= length and (figure.step > done or stays_on_top):
                _draw(pen, figure)
        done = length
        yield image.reduce(shrink)


@functools.lru_cache(16)
def _font(file: str, size: float, is_shaped: bool) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if is_shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(file, size, layout_engine=layout)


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
        case Trail(_, jumps, _, _, colour, width):
            every = figure.in_pixels().points
            for run in np.split(every * _SMOOTHING, np.flatnonzero(jumps)[1:]):
                pen.line(run.ravel().tolist(), colour, max(1, round(width * _SMOOTHING)))
            for point in every.tolist() if width > 1 else ():
                pen.ellipse(_around(point, width / 2), colour)
        case Disc(centre, radius, fill, outline, width):
            edge = max(1, round(width * _SMOOTHING))
            pen.ellipse(_around(centre, radius + width / 2), fill, outline, edge)
        case Text((x, y), text, height, colour, _, file):
            if (is_shaped := needs_shaping(text)) and not features.check("raqm"):
                raise InputError(f"to draw {shown(text)}, Pillow needs FriBiDi; use svg or pdf")
            font = _font(file or OUR_FONT, max(1, height * FONT_SCALE * _SMOOTHING), is_shaped)
            base = x * _SMOOTHING, (y + BASELINE * height) * _SMOOTHING
            pen.text(base, text, colour, font, anchor="ms")
