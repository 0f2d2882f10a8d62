"""Writing a file so that it is either whole or untouched."""

from __future__ import annotations

import os
import shutil
import stat
from contextlib import suppress

from .._errors import InputError, in_bytes, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, BinaryIO

_RESERVATION = 1 << 24  # bytes at a time, so that Ctrl-C need not wait long


def file_name(path: Any) -> str:
    try:
        name = os.fsdecode(path)
    except TypeError:
        name = ""
    if not name or "\0" in name:
        raise InputError(f"{shown(path)} is not the name of a file")
    return name


def write_whole(name: str, pieces: Iterable[bytes | memoryview], size: int = 0) -> None:
    """Write about `size` bytes beside the file, then put them in its place."""
    try:
        if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device
            with open(name, "wb") as stream:
                stream.writelines(pieces)
        else:
            _replace(os.path.realpath(name), pieces, size)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {name!r}: {error.strerror or error}") from error


def _replace(target: str, pieces: Iterable[bytes | memoryview], size: int) -> None:
    folder = os.path.dirname(target)
    if size > (free := shutil.disk_usage(folder).free):
        raise InputError(
            f"the file needs about {in_bytes(size)}, past the limit of the free disk, "
            f"{in_bytes(free)}; a window or to_dask() gives part of a tour without writing it all"
        )
    replaces = os.path.exists(target)
    if replaces:
        os.close(os.open(target, os.O_WRONLY))  # a read-only file stays protected
    draft = os.path.join(folder, f".knighttour-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if replaces:
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            # ext4 flushes a file that replaces another only if its space was not reserved, and
            # that flush is what keeps one of the two whole in a power cut.
            _write(file, pieces, 0 if replaces else size)
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


def _write(file: BinaryIO, pieces: Iterable[bytes | memoryview], reservable: int) -> None:
    """Writing into reserved space is faster, since blocks need not be found page by page."""
    reserved = written = 0
    for piece in pieces:
        if reserved <= written <= reservable - _RESERVATION and hasattr(os, "posix_fallocate"):
            with suppress(OSError):  # if it matters, the write will fail too
                os.posix_fallocate(file.fileno(), written, _RESERVATION)
            reserved = written + _RESERVATION
        written += file.write(piece)
    if reserved > written:
        file.truncate()
