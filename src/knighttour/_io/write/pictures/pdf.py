"""Scenes as the pages of a vector PDF, which embeds its fonts."""

from __future__ import annotations

import functools
import hashlib
import os
import threading
from collections.abc import Iterable
from typing import Any

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc, pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from ...._errors import InputError
from ..font import FONT_SCALE, OUR_FONT, family_of, needs_shaping
from ..scenes.figures import BASELINE, POINTS, Boxes, Disc, Figure, Line, Scene, Text, Trail, rgba

_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:source>{}</dc:source>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""
_ROUND = 1  # as a line's cap and its join
_NON_ZERO = 1  # the rule by which boxes that overlap are filled
_one_at_a_time = threading.Lock()  # reportlab's settings and fonts are the process's


def document(pages: Iterable[Scene], title: str, carried: str) -> bytes:
    with _one_at_a_time:
        # ASCII85 would add a quarter to the size, and seconds to a long line.
        usual, rl_config.useA85 = rl_config.useA85, 0
        try:
            return _document(pages, title, carried)
        finally:
            rl_config.useA85 = usual


def _document(pages: Iterable[Scene], title: str, carried: str) -> bytes:
    font: Any = _registered(OUR_FONT)  # or the file would name Helvetica, without embedding it
    canvas: Any = Canvas("", invariant=1, pageCompression=1, initialFontName=font)
    canvas.setTitle(title)
    canvas.setCreator("knighttour")
    canvas.setAuthor("")
    canvas.setSubject("")
    # It is left unpacked, so that a program can find it without knowing PDF.
    canvas.setCatalogEntry("Metadata", pdfdoc.XMP(creator=lambda _: _XMP.format(carried).encode()))
    for page in pages:
        canvas.setPageSize((page.width * POINTS, page.height * POINTS))
        if page.image:
            image = ImageReader(page.image.convert("RGBA" if page.is_translucent else "RGB"))
            canvas.drawImage(image, 0, 0, page.width * POINTS, page.height * POINTS, "auto")
        canvas.transform(POINTS, 0, 0, -POINTS, 0, page.height * POINTS)
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        for figure in page.joined():
            _draw(canvas, figure)
        canvas.showPage()
    return bytes(canvas.getpdfdata())


@functools.cache
def _registered(font: str) -> str:
    name = f"knighttour-{hashlib.sha256(os.fsencode(font)).hexdigest()}"
    try:
        pdfmetrics.registerFont(ttfonts.TTFont(name, font))
    except ttfonts.TTFError as error:
        cause = str(error).rpartition('": ')[2]
        raise InputError(f"the font {family_of(font)} cannot go in a pdf: {cause}") from None
    return name


def _channels(colour: str) -> list[float]:
    return [round(channel / 255, 3) for channel in rgba(colour)]


def _take_pen(canvas: Any, colour: str, width: float) -> None:
    canvas.setStrokeColorRGB(*_channels(colour))
    canvas.setLineWidth(width)


def _draw(canvas: Any, figure: Figure) -> None:
    match figure:
        case Boxes(corners, size, colour):
            path = canvas.beginPath()
            for corner in corners:
                path.rect(*corner, *size)
            canvas.setFillColorRGB(*_channels(colour))
            canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO)
        case Line([first, *rest], colour, width):
            path = canvas.beginPath()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            _take_pen(canvas, colour, width)
            canvas.drawPath(path)
        case Trail(_, _, origin, unit, colour, width):
            canvas.saveState()
            canvas.addLiteral(f"{unit:.9f} 0 0 {unit:.9f} {origin:f} {origin:f} cm")
            _take_pen(canvas, colour, width / unit)
            canvas.addLiteral(figure.spelled("%s %s m\n", "%s %s l\n") + "Ss"[figure.is_loop])
            canvas.restoreState()
        case Disc(centre, radius, fill, outline, width):
            if fill:
                canvas.setFillColorRGB(*_channels(fill))
            if outline:
                _take_pen(canvas, outline, width)
            canvas.circle(*centre, radius, stroke=bool(outline), fill=bool(fill))
        case Text():
            canvas.setFillColorRGB(*_channels(figure.colour))
            _write(canvas, figure)


def _write(canvas: Any, figure: Text) -> None:
    (x, y), text, size = figure.centre, figure.text, figure.size * FONT_SCALE
    font = _registered(figure.font or OUR_FONT)
    if is_shaped := needs_shaping(text):
        # The glyphs no longer spell the text, so it is given too, for copying and searching.
        canvas.addLiteral(f"/Span <</ActualText <feff{text.encode('utf-16-be').hex()}>>> BDC")
        text = ttfonts.shapeStr(text, font, size)
    width = pdfmetrics.stringWidth(text, font, size)
    if hasattr(text, "__shapeData__"):
        width = sum(glyph.x_advance for glyph in text.__shapeData__) * size / 1000
    letters = canvas.beginText()
    letters.setFont(font, size)
    letters.setTextTransform(1, 0, 0, -1, x - width / 2, y + BASELINE * figure.size)
    letters.textOut(text)
    canvas.drawText(letters)
    if is_shaped:
        canvas.addLiteral("EMC")
