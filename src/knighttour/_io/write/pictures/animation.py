"""A tour as it grows, as a GIF."""

from __future__ import annotations

from PIL import Image

from ...._errors import InputError
from ...._model.walk import Walk
from ..look import Look
from ..scenes.figures import opacity, rgba
from ..scenes.shading import LEVELS, levels_of, shaded
from ..scenes.style import palette_of
from ..scenes.tour import has_lines, scene_of
from .raster import encode, frames

_PIXELS, _MOST_PIXELS = 640, 1536
_FRAMES = 100
_SECONDS = 12
_CLEAR = 255  # the palette's entry, where the background is none


def gif(tour: Walk, look: Look, carried: str) -> bytes:
    if (look.pixels or 0) > _MOST_PIXELS:
        raise InputError(f"a gif has a limit of {_MOST_PIXELS:,} pixels a side")
    if has_lines(tour.board, look):
        images = _drawn(tour, look)
    else:
        levels = levels_of(tour, look, look.pixels or _PIXELS)
        images = [shaded(levels, tour, look, LEVELS * (n + 1) // _FRAMES) for n in range(_FRAMES)]
        if not opacity(palette_of(look).paper):
            images[0].info["transparency"] = 0  # the holes' entry
    pause = min(300, 1000 * _SECONDS // len(images)) // 10 * 10
    return encode(
        images[0],
        "GIF",
        save_all=True,
        append_images=images[1:],
        duration=[pause] * (len(images) - 1) + [2500] if images[1:] else 2500,
        loop=0,
        optimize=False,
        comment=carried,
    )


def _drawn(tour: Walk, look: Look) -> list[Image.Image]:
    scene = scene_of(tour, look, _PIXELS, animated=True)
    steps = sorted({figure.step for figure in scene.figures} - {0}) or [0]
    count = min(len(steps), _FRAMES)
    drawn = list(frames(scene, [steps[len(steps) * (n + 1) // count - 1] for n in range(count)]))
    palette = _palette(drawn[-1].convert("RGB"), look)
    return [_indexed(frame, palette) for frame in drawn]


def _palette(last_frame: Image.Image, look: Look) -> Image.Image:
    """One palette for all frames keeps them from flickering, and their differences small."""
    colours = palette_of(look)
    flat = (colours.blank, colours.light, colours.dark, colours.hole, colours.ink, colours.start)
    palette = last_frame.quantize(_CLEAR - len(flat), Image.Quantize.MAXCOVERAGE)
    palette.putpalette(b"".join(rgba(n)[:3] for n in flat) + bytes(palette.getpalette() or []))
    return palette


def _indexed(frame: Image.Image, palette: Image.Image) -> Image.Image:
    indexed = frame.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    if frame.mode == "RGBA":  # a GIF's pixel shows wholly or not at all
        indexed.putpalette(bytes(palette.getpalette() or []).ljust(3 * 256, b"\1"))
        indexed.paste(_CLEAR, mask=frame.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
        indexed.info["transparency"] = _CLEAR
    return indexed
