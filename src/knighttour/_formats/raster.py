"""A tour as a PNG picture or a GIF animation."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from .. import _arrays
from . import style
from .embedded import carried_path
from .style import Layout

if TYPE_CHECKING:
    from .._walk import Walk

PIXELS = 1024  # the longest side of a picture of shaded squares
_GIF_PIXELS = 640
_GIF_FRAMES = 100
_GIF_SECONDS = 12
_SMOOTHING = 3  # Pillow draws hard edges, so draw larger and scale down
_LEVELS = 254  # shades, leaving two of a palette's entries for holes and unvisited squares
_UNVISITED = 255


def write_png(tour: Walk) -> Iterator[bytes]:
    if style.has_lines(tour):
        image = next(_drawn(tour, Layout(tour), [len(tour)]))
    else:
        image = shaded(tour, PIXELS)
    info = PngImagePlugin.PngInfo()
    info.add_text("comment", carried_path(tour), zip=True)
    yield encode(image, "PNG", pnginfo=info)


def write_gif(tour: Walk) -> Iterator[bytes]:
    count = min(len(tour), _GIF_FRAMES)
    lengths = [len(tour) * (frame + 1) // count for frame in range(count)]
    if style.has_lines(tour):
        drawn = list(_drawn(tour, Layout(tour, _GIF_PIXELS), lengths))
        palette = _palette(drawn[-1])
        frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in drawn]
    else:
        levels = _levels(tour, _GIF_PIXELS)
        frames = [_image(levels, _LEVELS * length // len(tour)) for length in lengths]
    pause = min(300, 1000 * _GIF_SECONDS // count) // 10 * 10
    yield encode(
        frames[0],
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=[pause] * (count - 1) + [2500] if count > 1 else 2500,
        loop=0,
        optimize=False,
        comment=carried_path(tour),
    )


def _palette(last_frame: Image.Image) -> Image.Image:
    """One palette for all frames keeps them from flickering, and their differences small."""
    flat = (style.PAPER, style.LIGHT, style.DARK, style.HOLE, style.INK, style.START)
    palette = last_frame.quantize(255 - len(flat), Image.Quantize.MAXCOVERAGE)
    exact = b"".join(bytes.fromhex(colour[1:]) for colour in flat)
    palette.putpalette(exact + bytes(palette.getpalette() or []))
    return palette


def encode(image: Image.Image, format: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def shaded(tour: Walk, longest: int) -> Image.Image:
    """Each square in the shade of its step; only a sample of a board that does not fit."""
    return _image(_levels(tour, longest), _LEVELS)


def _levels(tour: Walk, longest: int) -> NDArray[np.uint8]:
    side = max(tour.rows, tour.cols)
    skip, zoom = -(-side // longest), max(1, longest // side)
    if skip > 1:
        skip |= 1  # an odd stride does not fall into step with the blocks
    steps = _arrays.steps(tour.route, range(0, tour.rows, skip), range(0, tour.cols, skip))
    levels = np.array(np.ceil(steps * (_LEVELS / len(tour))).clip(0, _LEVELS), np.uint8)
    if not tour.is_whole:
        levels[(steps == 0) & ~tour.board.hole_array()[::skip, ::skip]] = _UNVISITED
    thick = [max(zoom, -(-16 // count)) for count in levels.shape]  # a strip stays visible
    return levels.repeat(thick[0], axis=0).repeat(thick[1], axis=1)


def _image(levels: NDArray[np.uint8], reached: int) -> Image.Image:
    image = Image.fromarray(np.where(levels > reached, _UNVISITED, levels).astype(np.uint8))
    hole, light = bytes.fromhex(style.HOLE[1:]), bytes.fromhex(style.LIGHT[1:])
    image.putpalette(hole + style.shades(_LEVELS).tobytes() + light)
    return image


class _Canvas:
    """Drawing in a layout's coordinates."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        size = layout.width * _SMOOTHING, layout.height * _SMOOTHING
        self.image = Image.new("RGB", size, style.PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.font = ImageFont.load_default(max(1, layout.font * _SMOOTHING))
        self.stroke = max(1, round(layout.stroke * _SMOOTHING))

    def box(self, centre: tuple[float, float], reach: float) -> list[float]:
        x, y = centre
        near = [(x - reach) * _SMOOTHING, (y - reach) * _SMOOTHING]
        return [*near, *(edge + max(0, 2 * reach * _SMOOTHING - 1) for edge in near)]

    def line(self, source: tuple[float, float], target: tuple[float, float], colour: str) -> None:
        self.pen.line([_SMOOTHING * value for value in (*source, *target)], colour, self.stroke)
        self.pen.ellipse(self.box(target, self.layout.stroke / 2), colour)

    def dots(self, source: tuple[float, float], target: tuple[float, float], colour: str) -> None:
        count = round(1.1 * self.layout.cell / self.layout.stroke)
        for x, y in np.linspace(source, target, count):
            self.pen.ellipse(self.box((x, y), self.layout.stroke / 2), colour)

    def text(self, centre: tuple[float, float], text: str, colour: str) -> None:
        place = centre[0] * _SMOOTHING, centre[1] * _SMOOTHING
        self.pen.text(place, text, colour, self.font, anchor="mm")


def _drawn(tour: Walk, layout: Layout, lengths: list[int]) -> Iterator[Image.Image]:
    """The drawing of the tour's first squares, for each of these growing lengths."""
    canvas = _empty_board(tour, layout)
    points = [layout.centre(row, col) for row, col in tour]
    colours = style.hex_shades(len(tour))
    ring = layout.ring + layout.stroke / 2
    done = 1
    for length in lengths:
        for step in range(done, length):
            canvas.line(points[step - 1], points[step], colours[step - 1])
        if length == len(tour):
            if tour.closed:
                canvas.dots(points[-1], points[0], colours[-1])
            canvas.pen.rectangle(canvas.box(points[-1], ring), None, colours[-1], canvas.stroke)
        canvas.pen.ellipse(canvas.box(points[0], ring), None, style.START, canvas.stroke)
        for step in range(length if layout.numbered else 0):
            disc = canvas.box(points[step], layout.radius + layout.stroke / 4)
            fill, ink = style.disc_colours(tour, step + 1)
            canvas.pen.ellipse(disc, fill, colours[step], max(1, canvas.stroke // 2))
            canvas.text(points[step], str(step + 1), ink)
        for step in () if layout.numbered else tour.board.clues:
            if step <= length:
                canvas.pen.ellipse(canvas.box(points[step - 1], 2 * layout.radius), style.INK)
        done = length
        yield canvas.image.reduce(_SMOOTHING)


def _empty_board(tour: Walk, layout: Layout) -> _Canvas:
    canvas = _Canvas(layout)
    for row in range(tour.rows):
        for col in range(tour.cols):
            colour = style.DARK if (row + col) % 2 else style.LIGHT
            square = canvas.box(layout.centre(row, col), layout.cell / 2)
            canvas.pen.rectangle(square, colour if tour.board.has((row, col)) else style.HOLE)
    for x, y, label in layout.labels(tour):
        canvas.text((x, y), label, style.FAINT)
    return canvas
