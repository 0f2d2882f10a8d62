"""Reads a board's shape from a picture or an array."""

from __future__ import annotations

import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from ...._errors import InputError, KnightTourError, shown
from ...._model.geometry import Geometry
from ...._model.limits import SEARCH_SQUARES
from ...._model.notation import read_size
from ...._model.shape import read_shape
from ...._system.files import file_name
from ...marks import NPY_MAGIC
from ..arrays import read_header
from ..text.source import opened

Floor = NDArray[np.bool_]  # True on squares

_NUMBERS = "biufc"
_FULL_SCALES = 1, 255, 65535, 2**31 - 1


def read_floor(source: Any, size: object, invert: bool) -> Floor:
    wanted = None if size is None else read_size(size)
    if wanted:
        _check_sides(wanted, "the size")
    if isinstance(source, (str, os.PathLike)) or hasattr(source, "readinto"):
        floor = _of_file(source if hasattr(source, "readinto") else file_name(source), invert)
    elif isinstance(source, Image.Image):
        floor = _of_image(source, invert)
    else:
        floor = _of_array(source, invert)
    if not floor.any():
        kinds = "light, or not zero" if invert else "dark, transparent or zero"
        way = "without" if invert else "with"
        raise InputError(f"the mask has no square: all of it is {kinds}; try it {way} --invert")
    if wanted and wanted != floor.shape:
        shares = Image.fromarray(floor).convert("L").resize(wanted[::-1], Image.Resampling.BOX)
        if not (floor := np.asarray(shares) >= 128).any():
            raise InputError("the mask has no square left at that size; give a larger one")
    return floor


def holes_beside(floor: Floor, more_holes: object, geometry: Geometry) -> Floor:
    """A box has the floor in each layer."""
    more = read_shape(len(floor), floor.shape[1], more_holes, None, geometry)
    return ~floor | more.hole_array().reshape(more.sides) if more.mask else ~floor


def looks_inside_out(floor: Floor) -> bool:
    """Its squares are the background, if they have more of the rim than of the whole."""
    rim = np.concatenate([floor[0], floor[-1], floor[:, 0], floor[:, -1]])
    return bool(rim.mean() > max(0.5, np.count_nonzero(floor) / floor.size + 0.03))


def _check_sides(sides: tuple[int, ...], what: str) -> None:
    if len(sides) != 2 or min(sides) < 1:
        raise InputError(f"{what} must have rows and columns, not the shape {sides}")
    if sides[0] * sides[1] > SEARCH_SQUARES:
        raise InputError(
            f"{what} is {sides[0]}x{sides[1]}, past the limit of {SEARCH_SQUARES:,} for a mask"
        )


def _of_file(file: Any, invert: bool) -> Floor:
    with opened(file) as source:
        if not source.head.startswith(NPY_MAGIC):
            return _of_image(source.rewound(), invert)
        _check_sides(read_header(source.rewound(), _NUMBERS)[0], "the array")
        try:
            array = np.lib.format.read_array(source.rewound())
        except (ValueError, TypeError):
            raise InputError("the npy file is damaged or cut short") from None
        return _of_array(array, invert)


def _of_array(values: Any, invert: bool) -> Floor:
    wanted = "a mask must be a picture, its file, or an array of numbers"
    try:
        array = np.asarray(np.ma.filled(values, 0))
    except ValueError:
        raise InputError(f"{wanted}, but its rows differ in length") from None
    if array.dtype.kind not in _NUMBERS or not array.ndim:
        raise InputError(f"{wanted}, not {shown(values)}")
    _check_sides(array.shape, "the array")
    floor: Floor = ((array != 0) != invert) & (array == array)  # NaN is a hole either way
    return floor


def _of_image(source: Any, invert: bool) -> Floor:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = source if isinstance(source, Image.Image) else Image.open(source)
            _check_sides(image.size[::-1], "the picture")
            is_light, is_opaque = _pixels(ImageOps.exif_transpose(image))
    except (KnightTourError, MemoryError):
        raise
    except UnidentifiedImageError:
        raise InputError(
            "the mask is neither an npy file nor a picture in pixels; a text goes with --board"
        ) from None
    except Image.DecompressionBombError:
        raise InputError(f"the picture is past the limit of {SEARCH_SQUARES:,} pixels") from None
    except Exception as error:  # Pillow has no one base for its errors
        raise InputError(f"the picture cannot be decoded: {error}") from None
    if not invert:
        return is_light & is_opaque
    # A dark shape may lie on a clear ground; where nothing is dark, the ground is meant.
    return dark if (dark := ~is_light & is_opaque).any() else ~is_opaque


def _pixels(image: Image.Image) -> tuple[Floor, Floor]:
    """Which are light, and which opaque."""
    if image.mode[0] in "IF":  # Pillow would clip these to 8 bits
        levels = np.asarray(image)
        most = 65535 if image.mode.startswith("I;16") else np.nanmax(levels)
        scale = next((scale for scale in _FULL_SCALES if most <= scale), most)
        return levels >= scale / 2, levels != image.info.get("transparency", np.nan)
    is_opaque = np.ones(image.size[::-1], bool)
    if image.has_transparency_data:
        image = image.convert("RGBA")
        is_opaque = np.asarray(image.getchannel("A")) >= 128
    return np.asarray(image.convert("L")) >= 128, is_opaque
