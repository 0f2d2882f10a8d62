"""Finds the tables of numbers in a text, and tells tours from what stands around them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ....._errors import InputError
from ....._model.geometry import Geometry
from ....._model.shape import Shape
from ...text import layout, tokens
from ...text.layout import BLANK, Table
from ...text.tokens import Cell, Line
from .. import tables
from ..candidate import Candidate, Reading, attempt
from . import doubts, sequences

Block = list[Line]

_LEAST_TOUR = 8  # numbers; fewer are a tour only if the file has nothing else


def take_grids(
    lines: list[Line], board: Shape | None, mark: str | None, geometry: Geometry, is_alone: bool
) -> tuple[list[Candidate], set[int]]:
    """The tours, and the numbers of their lines. `is_alone` says that no other was found."""
    blocks = [
        part
        for block in _joined(_paragraphs(lines, mark))
        for part in _flat_tours(block, board) or _unstacked(block, geometry)
    ]
    tours = [tour for block in blocks for tour in _tours_in(block, geometry)]
    tours = [
        block
        for index, block in enumerate(tours)
        if not any(_is_within(block, other) for other in tours[max(index - 1, 0) : index + 2])
    ]
    if not tours and is_alone and blocks:
        tours = [_only_hope(blocks)]
    tours = [_trimmed(block) for block in tours]
    used = {line.number for block in tours for line in block}
    strays = [line for block in blocks for line in block if line.number not in used]
    taken = {id(line) for block in tours for line in block}  # a line of the file may hold several
    unused = [line for line in lines if id(line) not in taken and line.numbers[1:]]

    def read(block: Block) -> list[Reading]:
        readings = _readings(block, strays, board, mark)
        doubt = doubts.about_grid(block, unused, mark, geometry)
        return [reading._replace(doubt=doubt) for reading in readings]

    return [attempt(block[0].number, read, block) for block in tours], used


def _paragraphs(lines: list[Line], mark: str | None) -> list[Block]:
    """Runs of rows that have the same number of words, as labels do."""

    def kind(line: Line) -> int | None:
        is_row = line.filled > len(line.words) or (mark == "" and line.delimited and line.cells)
        return len(line.words) if is_row else None

    blocks: list[Block] = []
    is_single = False  # whether the last run was one row, with only blank lines since
    for words, group in groupby(lines, kind):
        run = list(group)
        if words is None:
            is_single &= not any(line.filled or line.words for line in run)
            continue
        is_double_spaced = is_single and len(run) == 1 and _is_alike(run, blocks[-1])
        if is_double_spaced and len(run[0].cells) == len(blocks[-1][-1].cells):
            blocks[-1] += run
        else:
            blocks.append(run)
        is_single = len(run) == 1
    return blocks


def _is_alike(one: Block, other: Block) -> bool:
    return len(one[0].words) == len(other[-1].words)


def _steps(block: Block) -> list[int]:
    return [number for line in block for number in line.numbers if number > 0]


def _is_complete(block: Block) -> bool:
    steps = _steps(block)
    return len(steps) >= _LEAST_TOUR and len(set(steps)) == len(steps) == max(steps)


def _is_bare_grid(block: Block) -> bool:
    """Labels would repeat its steps, so here whatever counts along the rim is steps."""
    return len(block) > 1 and layout.by_order(block) is not None and _is_complete(block)


def _joined(blocks: list[Block]) -> list[Block]:
    """A blank line or a remark may stand within a grid, whose parts then share no step."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else []
        if last and layout.usual_width(last) == layout.usual_width(block) and _goes_on(last, block):
            last += block
        else:
            joined.append(block)
    return joined


def _goes_on(last: Block, block: Block) -> bool:
    if _is_list(last + block):
        return _is_alike(block, last)
    ours, theirs = _steps(block), _steps(last)
    is_apart = 5 * len(set(ours) & set(theirs)) < min(len(ours), len(theirs))
    most = 4 * (len(ours) + len(theirs))
    are_steps = all(sum(n < most for n in part) > 0.8 * len(part) for part in (ours, theirs))
    return is_apart and are_steps and not _is_complete(last) and not _is_complete(block)


def _flat_tours(block: Block, board: Shape | None) -> list[Block]:
    """Its lines one by one, if the usual one is as long as a whole tour of the board."""
    is_flat = board and board.cols < board.squares == layout.usual_width(block)
    return [[line] for line in block] if is_flat else []


def _tours_in(block: Block, geometry: Geometry) -> list[Block]:
    """The block, or those of its runs of one width that are like a tour."""
    if _is_like_a_tour(block, geometry):
        return [block]
    runs = [list(run) for _, run in groupby(block, lambda line: len(line.cells))]
    parts = [
        part for run in runs if 2 < len(run) < len(block) for part in _unstacked(run, geometry)
    ]
    return [tour for part in parts for tour in _tours_in(part, geometry)] or [
        block
    ] * _may_hide_one(block)


def _unstacked(block: Block, geometry: Geometry) -> Iterator[Block]:
    """Cut between tours that follow each other without a gap."""
    if _is_bare_grid(block):
        yield block
        return
    if _is_list(block):
        pairs = [(line.numbers[-2], line.numbers[-1]) for line in block]
        yield from (
            block[part] for part in sequences.split_rows([n.number for n in block], pairs, geometry)
        )
        return
    first, seen, cells = 0, set[int](), 0
    rows = layout.without_label_columns(block)
    for index, line in enumerate(rows):
        steps = {number for number in line.numbers if number > 0}
        is_whole = len(seen) >= _LEAST_TOUR and sum(step <= cells for step in seen) > 0.8 * cells
        if is_whole and block[index + 2 :] and _repeats(rows[index:], seen):
            yield block[first:index]
            first, seen, cells = index, set(), 0
        seen |= steps
        cells += sum(number > 0 for number in line.numbers)
    yield block[first:]


def _repeats(rest: Block, seen: set[int]) -> bool:
    """Whether the next rows have steps that were seen, or a grid of its own begins."""
    steps = _steps(rest[:2])
    is_seen = sum(step in seen for step in steps) > 0.8 * len(steps)
    return (is_seen and bool(seen.intersection(_steps(rest[:1])))) or _is_complete(rest)


def _is_list(block: Block) -> bool:
    """A square a line, perhaps after its step."""
    widths = {(len(line.cells), len(line.numbers)) for line in block}
    if len(block) < 4 or widths not in ({(2, 2)}, {(3, 3)}):
        return False
    return widths == {(2, 2)} or layout.counts_on([line.cells[0] for line in block[:4]])


def _is_like_a_grid(block: Block) -> bool:
    steps = _steps(block)
    return len({step for step in steps if step <= len(steps) + 1}) > 0.7 * len(steps)


def _is_like_a_tour(block: Block, geometry: Geometry) -> bool:
    """Whether it has most steps once, or its moves are legal."""
    if all(layout.counts_on(line.cells) for line in block):
        return False
    if sum(len(line.numbers) for line in block) >= _LEAST_TOUR - 1 and len(_steps(block)) > 2:
        if _is_like_a_grid(block) and len(_steps(block)) >= _LEAST_TOUR - 1:
            return True
        readings = attempt(0, _readings, _trimmed(block), [], None, None).readings
        counts = (
            [reading.moves(geometry) for reading in readings] if isinstance(readings, list) else []
        )
        return any(right > max(moves / 2, 2) for right, moves in counts)
    return False


def _may_hide_one(block: Block) -> bool:
    """Whether the first dozen steps are all there. It is then read, and most likely refused."""
    rows = layout.without_label_columns(layout.without_label_lines(block) or block)
    numbers = {
        number for line in rows if not layout.counts_on(line.cells) for number in line.numbers
    }
    return numbers.issuperset(range(1, 12))


def _is_within(block: Block, other: Block) -> bool:
    """Whether it shows some of another's steps, as a puzzle or a stage of the search does."""
    if [len(line.cells) for line in block] != [len(line.cells) for line in other]:
        return False
    cells = zip(*([cell for line in b for cell in line.cells] for b in (block, other)), strict=True)
    steps_agree = all(one == two for one, two in cells if isinstance(one, int) and one > 0)
    return steps_agree and len(_steps(block)) < len(_steps(other))


def _only_hope(blocks: list[Block]) -> Block:
    """A file of one small or strange table is still judged by it."""
    *others, largest = sorted(blocks, key=lambda block: sum(line.filled for line in block))
    if others and 2 * sum(line.filled for line in others[-1]) > sum(n.filled for n in largest):
        raise InputError(
            f"the file was probably not understood: none of its {len(blocks)} tables, such as "
            f"the one from line {largest[0].number}, looks like a tour"
        )
    return largest


def _trimmed(block: Block) -> Block:
    """Without labels, and without short first or last lines whose numbers it does not need."""
    for _ in range(0 if _is_bare_grid(block) else 3):
        block = layout.without_label_lines(block) or block
        for line, rest in (block[0], block[1:]), (block[-1], block[:-1]):
            if len(rest) > 1 and len(line.cells) != layout.usual_width(rest):
                steps = set(_steps(rest))
                most = sum(len(other.cells) for other in block)
                is_foreign = all(n in steps or not 0 < n <= most for n in line.numbers)
                if is_foreign and line.numbers and not _is_in_line(block, steps):
                    block = rest
                    break
    return block


def _is_in_line(block: Block, steps: set[int]) -> bool:
    """Whether it stands in the columns of a grid that, without it, has steps to spare."""
    return layout.by_position(block) is not None and len(steps) < max(steps, default=0)


def _readings(block: Block, strays: Block, board: Shape | None, mark: str | None) -> list[Reading]:
    if mark != "":
        block = layout.without_margins(block)
    numbers = [cell for line in block for cell in line.cells if cell != ""]
    lines = block if _is_bare_grid(block) else layout.without_label_columns(block)
    ordered, placed = layout.by_order(lines), layout.by_position(lines)
    if placed and (placed == ordered or _is_list(block)):
        placed = None
    is_flat = board and len(numbers) == board.squares and all(type(n) is int for n in numbers)
    if not ordered and not placed and not is_flat:
        raise layout.ragged(lines)
    readings = [r for table in (placed, ordered) if table for r in _table(table, board, mark)]
    if not ordered and is_flat:  # a flat list may be wrapped anywhere
        readings += tables.flat_readings(np.array(numbers), board, mark)
    if not readings[0].is_grid:
        return readings
    if not _is_a_grid_of_steps(lines):
        raise InputError(
            f"the file was probably not understood: the table from line {block[0].number} does "
            "not number its squares from 1 or 0, each once"
        )
    _check_nothing_is_astray(lines, strays, ordered is not None)
    return readings


def _is_a_grid_of_steps(lines: Block) -> bool:
    steps, cells = _steps(lines), sum(len(line.cells) for line in lines)
    return len({step for step in steps if step <= cells}) >= 0.7 * len(steps)


def _check_nothing_is_astray(lines: Block, strays: Block, is_even: bool) -> None:
    steps = set(_steps(lines))
    cells = sum(len(line.cells) for line in lines)
    missing = set(range(1, min(max(steps, default=0), 2 * cells) + (1 if is_even else 2))) - steps
    for line in strays:
        if not line.words and line.numbers and missing.issuperset(line.numbers):
            raise InputError(
                f"line {line.number} may be part of the grid, but stands apart from it"
            )
    for line, rest in (lines[0], lines[1:]), (lines[-1], lines[:-1]):
        own, others = _steps([line]), set(_steps(rest))
        foreign = sum(step in others or step > cells for step in own)
        is_lone = len(line.cells) == 1 and layout.by_order(rest) and _is_complete(rest)
        if is_lone or 2 * foreign > max(len(own), 2):
            raise InputError(f"line {line.number} may be a row of the grid, or stand beside it")


def _table(rows: Table, board: Shape | None, mark: str | None) -> list[Reading]:
    marks = []

    def value(cell: Cell) -> int:
        if isinstance(cell, int):
            return cell
        # Where a size is given, a blank may be a square that was never reached.
        if tokens.is_hole(cell, mark) or (cell == BLANK and (board is None or mark == "")):
            return tables.HOLE
        marks.append(cell or " ")
        return tables.UNVISITED

    table = np.array([[value(cell) for cell in row] for row in rows], np.int64)
    fits = board is not None and table.shape == (board.rows, board.cols)
    if table.shape[1] == 2 and not fits and table.min() > tables.UNVISITED:
        return sequences.pair_readings(table, board)
    return tables.table_readings(table, board, mark, "", marks[0] if marks else "")
