"""Boards from pictures and arrays."""

import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

import knighttour as kt

FLOOR = np.zeros((32, 48), bool)
FLOOR[8:24, 8:16] = FLOOR[16:24, 16:40] = True
BOARD = kt.Board(32, 48, holes=~FLOOR)


def picture(light, dark, type=np.uint8):
    pixels = np.where(FLOOR[..., None], np.atleast_1d(light), np.atleast_1d(dark))
    return Image.fromarray(pixels.squeeze().astype(type))


def palette(colours):
    image = picture(0, 1).convert("P")
    image.putpalette(colours)
    return image


@pytest.mark.parametrize(
    ("image", "name", "options"),
    [
        (Image.fromarray(FLOOR), "a.png", {}),
        (picture(128, 127), "a.bmp", {}),
        (picture(32768, 32767, np.uint16), "a.png", {}),
        (picture(40000, 300, np.uint16), "a.pgm", {}),
        (picture(40000, 300, np.uint16), "a.tif", {}),
        (picture(40000, 50000, np.uint16), "a.png", {"transparency": 50000}),
        (picture(0.6, 0.4, np.float32), "a.tif", {}),
        (picture([255, 255, 0], [0, 0, 255]), "a.webp", {"lossless": True}),
        (picture([200, 255], [255, 0]), "a.png", {}),
        (picture([255] * 4, [255, 255, 255, 100]), "a.png", {}),
        (picture([255] * 3, [250] * 3), "a.png", {"transparency": (250,) * 3}),
        (palette([255, 255, 255, 0, 0, 0]), "a.gif", {}),
        (palette([255, 255, 255, 250, 250, 250]), "a.png", {"transparency": 1}),
        (picture(230, 20), "a.jpg", {"quality": 20}),
        (picture(230, 20).convert("CMYK"), "a.jpg", {}),
    ],
)
def test_pictures_as_people_have_them(tmp_path, image, name, options):
    image.save(tmp_path / name, **options)
    assert kt.Board.from_mask(tmp_path / name) == BOARD
    with Image.open(tmp_path / name) as opened:
        assert kt.Board.from_mask(opened, invert=True) == kt.Board(32, 48, holes=FLOOR)


def test_a_photograph_is_turned_as_it_is_shown(tmp_path):
    exif = Image.Exif()
    exif[0x112] = 6
    picture(255, 0).transpose(Image.Transpose.ROTATE_90).save(tmp_path / "a.jpg", exif=exif)
    assert kt.Board.from_mask(tmp_path / "a.jpg") == BOARD


def test_a_dark_shape_on_a_clear_ground():
    assert kt.Board.from_mask(picture([0, 0, 0, 255], [0] * 4), invert=True) == BOARD


@given(
    arrays(bool, array_shapes(min_dims=2, max_dims=2)).filter(np.any),
    st.sampled_from(["?", "u1", "i1", ">i4", "u8", "f2", "f8", "c8"]),
    st.sampled_from([1, -1, 64]),
)
def test_arrays_of_any_number_type(floor, type, value):
    array, file = np.asfortranarray((floor * value).astype(type)), io.BytesIO()
    np.save(file, array)
    file.seek(0)
    for source in array, array.tolist(), file:
        assert kt.Board.from_mask(source) == kt.Board(*floor.shape, holes=~floor)


def test_scaling_and_other_options():
    assert kt.Board.from_mask(FLOOR, size="4x6") == kt.Board(4, 6, holes=~FLOOR[::8, ::8])
    assert kt.Board.from_mask(FLOOR, size=96) == kt.Board(
        96, holes=~FLOOR.repeat(3, 0).repeat(2, 1)
    )
    board = kt.Board.from_mask([[1, 0, 0.1, np.nan]], holes=["a1"], clues={1: "c1"}, leaper="0,1")
    assert board == kt.Board(1, 4, holes=["a1", "b1", "d1"], clues={1: "c1"}, leaper=(0, 1))


def header_only(side):
    chunks = b"IHDR" + struct.pack(">2I5B", side, side, 1, 0, 0, 0, 0), b"IDAT"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (header_only(10001), {}, "past the limit"),
        (header_only(10**6), {"size": 8}, "past the limit"),
        (header_only(9), {}, "cannot be decoded"),
        (kt.solve(8).render("npy")[:-9], {}, "cut short"),
        (b". . #", {}, "--board"),
        (b"", {}, "neither"),
        ("absent.png", {}, "cannot read"),
        (FLOOR, {"size": 10**5}, "past the limit"),
        (FLOOR, {"size": 1}, "no square left"),
        (FLOOR, {"invert": "no"}, "True or False"),
        (np.broadcast_to(1, (10**5, 10**5)), {}, "past the limit"),
        (picture(9, 0), {}, "no square.* with --invert"),
        (np.ones((3, 3, 3)), {}, "rows and columns"),
        ([[1, 1], [1]], {}, "differ in length"),
        (None, {}, "a mask must be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(source, options, words):
    with pytest.raises(kt.InputError, match=words):
        kt.Board.from_mask(io.BytesIO(source) if isinstance(source, bytes) else source, **options)
