"""A tour as a one-page vector PDF, in a font that every reader has."""

from __future__ import annotations

import zlib
from collections.abc import Iterator

from ...._model.walk import Walk
from ..embedded import carried_path
from ..look import Look
from .figures import DIGIT_DROP, DIGIT_WIDTH, Boxes, Disc, Figure, Line, Text
from .scene import scene_of
from .style import rgb

POINTS = 0.75  # to a pixel, at 96 dpi
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:source>{}</dc:source>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""


def write_pdf(tour: Walk, look: Look) -> Iterator[bytes]:
    scene = scene_of(tour, look)
    wide, tall = scene.width * POINTS, scene.height * POINTS
    drawing = [f"1 J 1 j {POINTS} 0 0 {-POINTS} 0 {tall} cm", *map(_operators, scene.joined())]
    resources = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"
    images = []
    if scene.image:
        drawing, resources = [f"{wide} 0 0 {tall} 0 0 cm /I Do"], "/XObject << /I 6 0 R >>"
        kind = "/Subtype /Image /ColorSpace /DeviceRGB /BitsPerComponent 8"
        size = f"/Width {scene.width} /Height {scene.height}"
        images = [_stream(scene.image.convert("RGB").tobytes(), f"{kind} {size}")]
    page = f"/MediaBox [0 0 {wide} {tall}] /Resources << {resources} >> /Contents 4 0 R"
    yield _document(
        b"<< /Type /Catalog /Pages 2 0 R /Metadata 5 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R {page} >>".encode(),
        _stream("\n".join(drawing).encode()),
        _metadata(carried_path(tour, look)),
        *images,
    )


def _stream(data: bytes, entries: str = "") -> bytes:
    packed = zlib.compress(data)
    head = f"<< {entries} /Filter /FlateDecode /Length {len(packed)} >>"
    return head.encode() + b"\nstream\n" + packed + b"\nendstream"


def _metadata(carried: str) -> bytes:
    """As XMP, which is left unpacked so that a program can find it without knowing PDF."""
    packet = _XMP.format(carried).encode()
    head = b"<< /Type /Metadata /Subtype /XML /Length %d >>" % len(packet)
    return head + b"\nstream\n" + packet + b"\nendstream"


def _document(*objects: bytes) -> bytes:
    body, table = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", ""
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    count = len(objects) + 1
    index = f"xref\n0 {count}\n0000000000 65535 f \n{table}"
    trailer = f"trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return body + (index + trailer).encode()


def _colour(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in rgb(colour))


def _circle(x: float, y: float, radius: float) -> str:
    centre, handle = complex(x, y), 0.5523j  # the usual Bézier quarter of a circle
    path = f"{x + radius:.2f} {y:.2f} m"
    for quadrant in 1, 1j, -1, -1j:
        points = (centre + radius * quadrant * n for n in (1 + handle, 1j * (1 - handle), 1j))
        path += "".join(f" {point.real:.2f} {point.imag:.2f}" for point in points) + " c"
    return path


def _operators(figure: Figure) -> str:
    match figure:
        case Boxes(corners, (wide, tall), colour):
            boxes = " ".join(f"{x:.2f} {y:.2f} {wide:.2f} {tall:.2f} re" for x, y in corners)
            return f"{_colour(colour)} rg {boxes} f"
        case Line(points, colour, width):
            first, *rest = (f"{x:.2f} {y:.2f}" for x, y in points)
            return f"{_colour(colour)} RG {width:.2f} w {first} m {' l '.join(rest)} l S"
        case Disc((x, y), radius, fill, outline, width):
            inside = f"{_colour(fill)} rg" if fill else ""
            edge = f"{_colour(outline)} RG {width:.2f} w" if outline else ""
            painting = "b" if fill and outline else "f" if fill else "s"
            return f"{inside} {edge} {_circle(x, y, radius)} {painting}"
        case Text((x, y), text, size, colour):
            left, base = x - DIGIT_WIDTH * size * len(text) / 2, y + DIGIT_DROP * size
            place = f"1 0 0 -1 {left:.2f} {base:.2f} Tm"
            return f"BT {_colour(colour)} rg /F {size:.2f} Tf {place} ({text}) Tj ET"
