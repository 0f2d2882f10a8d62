"""The header of an npy file, which is checked before any of its data is read."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np

from ..._errors import InputError


def read_header(file: Any, kinds: str) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    """Its shape, whether it goes by columns, and its type, which must be of one of these kinds."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            version = np.lib.format.read_magic(file)
            read = getattr(np.lib.format, f"read_array_header_{min(version[0], 2)}_0")
            shape, by_columns, dtype = read(file)
    except Exception:  # numpy lets the errors of Python's own parser through
        raise InputError("the npy file's header is damaged") from None
    if dtype.kind not in kinds:
        raise InputError(f"the npy file must hold numbers, not {dtype}; pickles are never read")
    return shape, by_columns, dtype
