"""Opens a file for reading, unpacked and within the stated limits."""

from __future__ import annotations

import gzip
import io
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from ...._errors import InputError, in_bytes
from ...._system.memory import require_memory

FILE_BYTES = 10**9
FREE_FORM_BYTES = 64 * 10**6  # for what is not npy, one of our texts, or a table of plain numbers

_HEAD, _PIECE = 1 << 16, 1 << 20
_GZIP_MAGIC = b"\x1f\x8b"


class Source:
    """Bytes that can be read again from the beginning."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile) -> None:
        self._stream = stream
        self.head = stream.read(_HEAD)
        self._skipped = 0
        if self.head and not self.head[:64].strip(b"\0"):
            raise InputError("the file is not text: it begins with NUL bytes")

    def take_line(self) -> bytes:
        """From now on, `head` and `blocks` lack the first line, but for its end in `blocks`."""
        self._stream.seek(0)
        line = self._stream.readline(FILE_BYTES).splitlines()[0]
        self._skipped = self._stream.seek(len(line))
        self.head = self._stream.read(_HEAD).lstrip(b"\r\n")
        return line

    def rewound(self) -> Any:
        self._stream.seek(0)
        return self._stream

    def whole(self, limit: int) -> bytes:
        self._stream.seek(0)
        data = io.BytesIO()
        while piece := self._stream.read(_PIECE):
            check_length(data.write(piece) and data.tell(), limit)
            if data.tell() % (64 * _PIECE) == 0:
                require_memory(2 * data.tell(), "reading this file", "use a larger machine")
        return data.getvalue()

    def blocks(self) -> Iterator[bytes]:
        """Whole lines, about a megabyte at a time, each ending in a plain newline."""
        self._stream.seek(self._skipped)
        while block := self._stream.read(_PIECE):
            if not block.endswith(b"\n"):
                block += self._stream.readline(FILE_BYTES)
            check_length(self._stream.tell(), FILE_BYTES)
            if b"\r" in block:
                block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            yield block if block.endswith(b"\n") else block + b"\n"


@contextmanager
def opened(file: str | IO[bytes]) -> Iterator[Source]:
    """Failures to read, in the body too, become an `InputError`."""
    name = repr(file) if isinstance(file, str) else "the input"
    try:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(open(file, "rb")) if isinstance(file, str) else file
            if isinstance(file, str) and os.path.isfile(file):
                check_length(os.path.getsize(file), FILE_BYTES)
            else:
                stream = _spooled(
                    stream, stack.enter_context(tempfile.SpooledTemporaryFile(_PIECE))
                )
            is_packed = stream.read(2) == _GZIP_MAGIC
            stream.seek(0)
            yield Source(gzip.GzipFile(fileobj=stream, mode="rb") if is_packed else stream)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"cannot unpack {name}: it is damaged or cut short") from error
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from error
    except MemoryError:
        raise InputError(f"there is not enough free memory to read {name}") from None


def _spooled(pipe: IO[bytes], copy: IO[bytes]) -> IO[bytes]:
    """Which reader fits may show only late, so a pipe is kept for a second reading."""
    while piece := pipe.read(_PIECE):
        copy.write(piece)
        check_length(copy.tell(), FILE_BYTES)
        if copy.tell() == len(piece) and not piece[:64].strip(b"\0"):
            break  # `Source` refuses it, and it may never end
    copy.seek(0)
    return copy


def check_length(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"the input is past the limit of {in_bytes(limit)} for its kind")
