"""The font that pictures are lettered in: what it has, and how wide."""

from __future__ import annotations

import functools
import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..._errors import InputError, shown
from ..._system.files import file_name

OUR_FONT = str(Path(__file__).with_name("fonts") / "DejaVuSans.ttf")
FONT_SCALE = 0.9  # which makes it about as wide as the Helvetica of a browser or of TeX


def read_font(given: Any) -> str:
    path = os.path.abspath(name := file_name(given))
    if not os.path.isfile(path):
        raise InputError(f"the font must be a .ttf file, but there is no file {shown(name)}")
    if not _opened(path).face.glyph_count:
        raise InputError(f"the file {shown(name)} cannot be read as a font")
    return path


def check_glyphs(labels: Iterable[str], font: str | None) -> None:
    for label in dict.fromkeys(labels):
        for glyph in _shaped(label, font).glyph_infos:
            if not glyph.codepoint:
                code = label[glyph.cluster]
                raise InputError(
                    f"the font {family_of(font)} has no glyph for {code!r} (U+{ord(code):04X}); "
                    "name a font that has one (--font FILE), or use svg"
                )


def width_of(label: str, font: str | None) -> float:
    """In ems. A glyph that is left to the reader's fonts counts as a whole one."""
    shaped, em = _shaped(label, font), _opened(font).face.upem
    glyphs = zip(shaped.glyph_infos, shaped.glyph_positions or (), strict=True)
    return float(sum(FONT_SCALE * at.x_advance / em if of.codepoint else 1 for of, at in glyphs))


def family_of(font: str | None) -> str:
    import uharfbuzz

    return _opened(font).face.get_name(uharfbuzz.OTNameIdPredefined.FONT_FAMILY) or "without a name"


def needs_shaping(label: str) -> bool:
    """Whether one glyph a character, from left to right, would be wrong."""
    return not label.isascii() and any(
        unicodedata.bidirectional(code) in ("R", "AL") or unicodedata.category(code) in _JOINING
        for code in label
    )


_JOINING = ("Mn", "Mc", "Me", "Cf")


@functools.lru_cache(8)
def _opened(font: str | None) -> Any:
    import uharfbuzz

    try:
        blob = uharfbuzz.Blob.from_file_path(font or OUR_FONT)
    except uharfbuzz.HarfBuzzError:
        blob = uharfbuzz.Blob(b"")
    return uharfbuzz.Font(uharfbuzz.Face(blob))


def _shaped(label: str, font: str | None) -> Any:
    import uharfbuzz

    text = uharfbuzz.Buffer()
    text.cluster_level = uharfbuzz.BufferClusterLevel.CHARACTERS
    text.add_codepoints(list(map(ord, label)))
    text.guess_segment_properties()
    uharfbuzz.shape(_opened(font), text)
    return text
