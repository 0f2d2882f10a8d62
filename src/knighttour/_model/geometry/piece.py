"""How the knight moves, and other leapers."""

from __future__ import annotations

Leaper = tuple[int, int]  # how far it goes one way and the other, the shorter first
Piece = Leaper | tuple[Leaper, ...]  # its leap, or its several leaps in order

KNIGHT = (1, 2)
WAZIR = (0, 1)
LEAPERS = {
    "knight": KNIGHT,
    "camel": (1, 3),
    "giraffe": (1, 4),
    "zebra": (2, 3),
    "antelope": (3, 4),
}
COMPOUNDS = {"king": ((0, 1), (1, 1)), "gnu": ((1, 2), (1, 3)), "fiveleaper": ((0, 5), (3, 4))}
PIECES: dict[str, Piece] = {**LEAPERS, **COMPOUNDS}


def moves_of(leaper: Leaper) -> tuple[tuple[int, int], ...]:
    """As (rows, columns), in the order that `dfs` tries them. The core numbers them so too."""
    p, q = leaper
    return (-p, q), (p, q), (q, p), (q, -p), (p, -q), (-p, -q), (-q, -p), (-q, p)


def numbered_moves(leaper: Leaper) -> dict[int, tuple[int, int]]:
    """Each move once: straight and diagonal leapers have four, which keep their odd numbers."""
    p, q = leaper
    moves = dict(enumerate(moves_of(leaper)))
    return moves if 0 < p < q else {number: moves[number] for number in (1, 3, 5, 7)}


def is_move(source: tuple[int, int], target: tuple[int, int], leaper: Leaper) -> bool:
    down, right = abs(source[0] - target[0]), abs(source[1] - target[1])
    return leaper in ((down, right), (right, down))


def changes_colour(leaper: Leaper) -> bool:
    return sum(leaper) % 2 == 1


def side_of(square: tuple[int, int], leaper: Leaper) -> int:
    """0 or 1, which each move swaps: the colour, if it changes that."""
    p, q = leaper
    scale = (p | q) & -(p | q)  # their common power of two
    return (square[1] // scale + square[0] // scale * ((p + q) // scale)) % 2


def leaps_of(piece: Piece) -> tuple[Leaper, ...]:
    return piece if isinstance(piece[0], tuple) else (piece,)


def spelling_of(piece: Piece) -> str:
    """As in "0,3+2,2"."""
    return "+".join(f"{short},{long}" for short, long in leaps_of(piece))


def name_of(piece: Piece) -> str:
    names = (name for name, its in PIECES.items() if its == piece)
    return next(names, f"({spelling_of(piece).replace('+', ')+(')})-leaper")


def title_of(piece: Piece) -> str:
    return f"{name_of(piece).capitalize()}'s tour"


def one(piece: Piece) -> str:
    """As in "a knight"."""
    return f"{'an' if piece == LEAPERS['antelope'] else 'a'} {name_of(piece)}"
