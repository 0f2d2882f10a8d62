"""Standard output, the summary line, and progress on a terminal."""

from __future__ import annotations

import errno
import os
import sys
import time

from .._errors import (
    InputError,
    InvalidTourError,
    NoTourError,
    PrefixError,
    SearchLimitError,
    in_bytes,
    plural,
    printable,
)
from .._model.geometry import WRAPS
from .._model.geometry.piece import KNIGHT, one

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import BinaryIO, TextIO

    from rich.progress import Progress

    from .._errors import Stats
    from .._io.write import Pieces
    from .._model.shape import Shape
    from .._model.walk import Walk

EXIT_CODES = {
    NoTourError: 1,
    InvalidTourError: 1,
    InputError: 2,
    PrefixError: 2,
    SearchLimitError: 3,
}
_SLOW_SECONDS = 0.4
_NODES_FOR_A_PACE = 10**7


def say(line: str, end: str = "\n") -> None:
    if sys.stderr is not None:
        try:
            print(printable(line), end=end, file=sys.stderr, flush=True)
        except OSError:  # there is nowhere to complain, and the exit code must stay true
            drop(sys.stderr)


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # there NUL passes for one too, but has no console mode
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


class leaving_tidily:
    """Turn the signals that end a program into an exception, so that it can clear up."""

    def __init__(self, held: bool = False) -> None:
        self._held, self._waiting = held, 0

    def _leave(self, number: int, frame: object = None) -> None:
        self._waiting = number
        if not self._held:
            sys.exit(128 + number)

    def release(self) -> None:
        """Act on a signal that came while they were held, and on later ones at once."""
        self._held = False
        if self._waiting:
            self._leave(self._waiting)

    def __enter__(self) -> None:
        import signal

        self._taken = []
        for number in (getattr(signal, n) for n in ("SIGTERM", "SIGHUP") if hasattr(signal, n)):
            if signal.getsignal(number) == signal.SIG_DFL:
                try:
                    signal.signal(number, self._leave)
                except ValueError:  # not the main thread
                    return
                self._taken.append(number)

    def __exit__(self, *error: object) -> None:
        import signal

        for number in self._taken:
            signal.signal(number, signal.SIG_DFL)


def emit(pieces: Iterable[bytes | memoryview]) -> None:
    out = sys.stdout.buffer
    for piece in pieces:
        rest = memoryview(piece)
        while rest:  # unbuffered output may take only a part
            rest = rest[out.write(rest) or 0 :]
    out.flush()


def drop(stream: TextIO) -> None:
    """Python would try to flush the rest at exit, and complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def is_closed_pipe(error: BaseException | None) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return True
    return isinstance(error, BrokenPipeError)


class unless_unread:
    """Go on when the reader of standard output has left, so that the exit code stays true."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if closed := is_closed_pipe(error):
            drop(sys.stdout)
        return closed


def input_file(name: str) -> str | BinaryIO:
    if name != "-":
        return name
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.buffer


def meant(word: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches

    # Without their dashes, which would make any two short flags look alike.
    names, typed = {choice.lstrip("-"): choice for choice in choices}, word.lower().lstrip("-")
    begun = [name for name in names if len(typed) > 2 and name.startswith(typed)]
    alike = get_close_matches(typed, [name for name in names if name[0] == typed[:1]], 1, 0.75)
    return f"; did you mean {names[close[0]]}?" if (close := begun or alike) else ""


about_the_input: list[str] = []  # what the summary line must add on how the options were read


def board_words(board: Shape) -> str:
    extras = ((board.area - board.squares, "hole"), (len(board.clues), "clue"))
    listed = " and ".join(plural(count, noun) for count, noun in extras if count)
    sides = zip(board.sides[::-1], ("column", "row", "layer"), strict=False)
    size = " x ".join([plural(count, noun) for count, noun in sides][::-1])
    if board.geometry.wrap:
        size += f" as a {WRAPS[board.geometry.wrap]}"
    piece = "" if board.leaper == KNIGHT else f", for {one(board.leaper)}"
    return (f"{size} with {listed}" if listed else size) + piece + remarks()


def remarks() -> str:
    return "".join(f" ({remark})" for remark in about_the_input)


def on_board(error: NoTourError, board: Shape, could_skip: bool = False) -> NoTourError:
    """A refusal stands in for the summary line, so it too says how the size was read."""
    advice = "; --longest finds a path that skips squares" * could_skip
    return NoTourError(f"{error.reason}{advice} [{board_words(board)}]")


def tour_words(tour: Walk) -> str:
    start, end = tour.board.describe(tour.start), tour.board.describe(tour.end)
    kind = "a closed" if tour.closed else "an open"
    noun = path_words(tour) if tour.skips else "tour"
    return f"{board_words(tour.board)}: {kind} {noun} from {start} to {end}"


def path_words(path: Walk) -> str:
    return f"path over {len(path):,} of {plural(path.board.squares, 'square')}"


def status_words(runs: int, solved: int, no_tour: int) -> str:
    if runs == 1:
        return "solved" if solved else "no tour" if no_tour else "gave up"
    words = [f"{solved:,} of {runs:,} solved"]
    if no_tour:
        words.append(f"{no_tour:,} {'has' if no_tour == 1 else 'have'} no tour")
    if gave_up := runs - solved - no_tour:
        words.append(f"{gave_up:,} gave up")
    return ", ".join(words)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.1f} s"


def estimate_words(nodes: int, nodes_done: int, seconds_done: float) -> str:
    """The time is at the pace so far, which is known only after a while."""
    words = f"about {nodes:.2g} nodes"
    if nodes_done < _NODES_FOR_A_PACE:
        return words
    time = nodes * seconds_done / nodes_done
    units = ("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)
    unit, length = next((pair for pair in units if time >= 2 * pair[1]), ("s", 1))
    amount = float(f"{time / length:.2g}")
    return f"{words} and {amount:,g} {unit}"


class Meter:
    """A line of progress that appears once the work proves slow, and leaves no trace."""

    def __init__(self, wanted: bool = True) -> None:
        self._wanted = wanted and is_terminal(sys.stderr)
        self._due = time.monotonic() + _SLOW_SECONDS
        self._display: Progress | None = None
        self._signals = leaving_tidily()

    def __enter__(self) -> Meter:
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()

    def clear(self) -> None:
        if self._display is not None:
            self._display.stop()
            self._display = None
            self._signals.__exit__()
        self._due = time.monotonic() + _SLOW_SECONDS

    def show(self, text: str, share: float | None = None) -> None:
        if not self._wanted or time.monotonic() < self._due:
            return
        if self._display is None:
            from rich import progress
            from rich.console import Console

            self._display = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._display.add_task(text, total=None if share is None else 1)
            # The display hides the cursor, and cannot be stopped while half started.
            self._signals = leaving_tidily(held=True)
            self._signals.__enter__()
            self._display.start()
            self._signals.release()
        self._display.update(self._display.task_ids[0], description=text, completed=share)

    def search(self, stats: Stats) -> None:
        noun = "state" if stats.method == "frontier" else "node"
        self.show(f"{stats.method}: {plural(stats.nodes, noun)} in {stats.seconds:.0f} s")

    def writing(self, pieces: Pieces, size: int) -> Iterator[bytes | memoryview]:
        done = 0
        for piece in pieces:
            yield piece
            done += len(piece)
            self.show(f"writing: {in_bytes(done)}", min(1, done / max(size, 1)))
