"""Writing a file so that it is either whole or untouched."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ._errors import InputError, shown
from ._limits import in_bytes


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
            for piece in pieces:
                file.write(piece)
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
