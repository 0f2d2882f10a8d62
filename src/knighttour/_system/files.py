"""Writing a file so that it is either whole or untouched."""

from __future__ import annotations

import errno
import os
import re
import shutil
import stat
import zlib
from contextlib import contextmanager, suppress

from .._errors import InputError, in_bytes, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, BinaryIO

_RESERVATION = 1 << 24  # bytes at a time, so that Ctrl-C need not wait long
_DESCRIPTOR = re.compile(r"/dev/fd/(\d+)|/proc/(\d+)(?:/task/\d+)?/fd/(\d+)")
_OTHER_PACKINGS = (".bz2", ".xz", ".zst", ".zip")


def file_name(path: Any) -> str:
    try:
        name = os.fsdecode(path)
    except TypeError:
        name = ""
    if not name or "\0" in name:
        raise InputError(f"{shown(path)} is not the name of a file")
    return name


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {name!r}: {error.strerror or error}") from error


def check_writable(name: str) -> None:
    """What can be known before the work is done."""
    if name.lower().endswith(_OTHER_PACKINGS):
        raise InputError(f"cannot write {name!r}: the only packing that is written is .gz")
    with _writing(name):
        if not os.path.basename(name) or os.path.isdir(name):
            raise OSError(0, "it names a folder")
        if _descriptor(name) is None and not _is_stream(name):
            folder = os.path.dirname(os.path.realpath(name))
            if not stat.S_ISDIR(os.stat(folder).st_mode):
                raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
            if not os.access(name if os.path.exists(name) else folder, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def write_whole(name: str, pieces: Iterable[bytes | memoryview], size: int = 0) -> None:
    """Write about `size` bytes beside the file, then put them in its place."""
    check_writable(name)
    if name.lower().endswith(".gz"):
        pieces, size = _packed(pieces), 0
    with _writing(name):
        if (descriptor := _descriptor(name)) is not None or _is_stream(name):
            with open(name if descriptor is None else os.dup(descriptor), "wb") as stream:
                stream.writelines(pieces)
        else:
            _replace(os.path.realpath(name), pieces, size)


def _is_stream(name: str) -> bool:
    return os.path.exists(name) and not os.path.isfile(name)


def _descriptor(name: str) -> int | None:
    """If the name leads to a file that we have open, as /dev/stdout does; opening cuts that."""
    for _ in range(16):
        folder, last = os.path.split(name)
        found = _DESCRIPTOR.fullmatch(os.path.join(os.path.realpath(folder), last))
        if found and found[2] in (None, str(os.getpid())):
            return int(found[1] or found[3])
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def _packed(pieces: Iterable[bytes | memoryview]) -> Iterator[bytes]:
    packer = zlib.compressobj(3, wbits=31)  # gzip's frame
    yield from map(packer.compress, pieces)
    yield packer.flush()


def _replace(target: str, pieces: Iterable[bytes | memoryview], size: int) -> None:
    folder = os.path.dirname(target)
    disk = shutil.disk_usage(folder)
    if disk.total and size > disk.free:  # some file systems report no size at all
        raise InputError(
            f"the file needs about {in_bytes(size)}, past the limit of the free disk, "
            f"{in_bytes(disk.free)}; a window or to_dask() gives part of a tour without writing it"
        )
    old = os.stat(target) if os.path.exists(target) else None
    draft = os.path.join(folder, f".knighttour-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            can_stand_in = old is None or _takes_after(draft, old)
            _write(file, pieces, size)
            if old is not None:  # or a power cut could leave neither whole
                file.flush()
                os.fsync(file.fileno())
        if not (can_stand_in and _renamed(draft, target)):
            _copy_over(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _takes_after(draft: str, old: os.stat_result) -> bool:
    """Give the draft the old file's owner and mode; False if it cannot take that file's place."""
    new = os.stat(draft)
    try:
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            shutil.chown(draft, old.st_uid, old.st_gid)
        os.chmod(draft, stat.S_IMODE(old.st_mode))
    except OSError:
        return False
    return old.st_nlink <= 1


def _renamed(draft: str, target: str) -> bool:
    try:
        os.replace(draft, target)
    except OSError as error:
        if error.errno in (errno.EBUSY, errno.EXDEV):  # the target is a mount point
            return False
        raise
    return True


def _copy_over(draft: str, target: str) -> None:
    """In place. The new end goes first, so a full disk is met while the old bytes still stand."""
    old_size, new_size = os.path.getsize(target), os.path.getsize(draft)
    with open(draft, "rb") as source, open(target, "r+b", buffering=0) as file:

        def copy(first: int, stop: int) -> None:
            file.seek(first)
            while (place := file.tell()) < stop:
                source.seek(place)
                file.write(source.read(min(_RESERVATION, stop - place)))

        try:
            copy(old_size, new_size)
        except BaseException:
            file.truncate(old_size)
            raise
        try:
            copy(0, min(old_size, new_size))
        except (KeyboardInterrupt, SystemExit):  # too late to go back, so finish first
            copy(0, min(old_size, new_size))
            raise
        finally:
            file.truncate(new_size)
        os.fsync(file.fileno())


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
