"""Ways in which people write a tour down: each takes a grid and a path, as lists."""

import itertools


def rows(grid, between=" ", cell="{}", before="", after=""):
    return "".join(
        before.format(n=n, rank=len(grid) - n, letter=chr(ord("A") + n))
        + between.join(map(cell.format, row))
        + after
        + "\n"
        for n, row in enumerate(grid)
    )


def less_one(grid):
    return [[step - 1 for step in row] for row in grid]


def names(grid, path):
    return [f"{chr(97 + col)}{len(grid) - row}" for row, col in path]


def files(grid):
    return [chr(97 + col) for col in range(len(grid[0]))]


def indices(grid, first=0):
    return " ".join(str(col + first) for col in range(len(grid[0]))) + "\n"


def moves(squares):
    return itertools.pairwise(squares)


def fen(grid, knight):
    row, col = knight
    ranks = [str(len(grid[0]))] * len(grid)
    ranks[row] = f"{col or ''}N{len(grid[0]) - col - 1 or ''}"
    return "/".join(ranks)


def noise(chance):
    """What programs print around a tour."""
    some = chance.randint
    kinds = [
        f"Enter the size (3-20): {some(3, 12)}",
        f"Start row and column (1-8, 1-8): {some(1, 8)} {some(1, 8)}",
        f"Solved in {some(1, 999)} ms, {some(1, 10**6)} nodes",
        f"Starting from {chance.choice('abc')}{some(1, 3)}...",
        f"start = ({some(0, 2)}, {some(0, 2)})",
        f"0.{some(100, 999)}",
        "2026-01-05 12:30:07",
        "=" * 20,
        "\n" + rows([[0] * some(5, 8)] * 5, cell="{:2}"),
        "\ndepth tried cut\n"
        + rows([[100 * n, some(500, 9999), some(0, 500)] for n in range(1, 9)]),
        "",
    ]
    return "".join(kind + "\n" for kind in chance.sample(kinds, some(0, 2)))


def filled(grid, blank):
    return [[cell or blank for cell in row] for row in grid]


def stripped(text):
    return "".join(line.rstrip() + "\n" for line in text.splitlines())


# For a grid with 0 on holes.
SHAPED = {
    "hashes": lambda g: rows(filled(g, "#")),
    "blanks": lambda g: rows(filled(g, ""), cell="{:>2}"),
    "blanks, stripped": lambda g: stripped(rows(filled(g, ""), "", "{:>4}")),
    "blanks, to the left": lambda g: stripped(rows(filled(g, ""), "", "{!s:<3}")),
}

# For a board of clues, "." on other squares, and None on holes.
DRAWINGS = {
    "spaced": lambda g: rows(filled(g, "#")),
    "compact": lambda g: rows(filled(g, "#"), ""),
    "commas": lambda g: rows(filled(g, "#"), ",").replace(".", ""),
    "brackets": lambda g: rows(filled(g, "#"), ", ", before="[", after="],").replace(".", "0"),
    "box": lambda g: rows(filled(g, "#"), "|", "{:^3}", "|", "|\n+---+---+").replace(".", " "),
    "labelled": lambda g: rows(filled(g, "#"), before="{rank} ") + "  " + " ".join(files(g)),
    "spaced blanks": lambda g: stripped(rows(filled(g, " "))),
    "wide blanks": lambda g: rows(filled(g, " "), cell="{:>3}").replace(".", "0"),
    "compact blanks": lambda g: stripped(rows(filled(g, " "), "")),
}

SPELLINGS = {
    "plain": lambda g, p: rows(g),
    "from zero": lambda g, p: rows(less_one(g), "\t"),
    "zero padded": lambda g, p: rows(g, cell="{:03}"),
    "trailing commas": lambda g, p: rows(g, ",", "{:3}", after=","),
    "spreadsheet": lambda g, p: "sep=;\nTour;;;\n;;;\n" + rows(g, ";", before=";") + ";;;;;\n",
    "quoted": lambda g, p: rows(g, ",", '"{}"'),
    "floats": lambda g, p: rows(g, cell="{:.18e}"),
    "decimal commas": lambda g, p: rows(g, ";", "{},00"),
    "python list": lambda g, p: f"board = {g}",
    "c array": lambda g, p: "int b[8][8] = {\n" + rows(g, ", ", before="{{", after="},") + "};",
    "numpy": lambda g, p: "[" + rows(g, cell="{:2}.", before="[", after="]").strip() + "]",
    "numpy scalars": lambda g, p: str([[f"np.int64({s})" for s in r] for r in g]).replace("'", ""),
    "indented json": lambda g, p: str(g).replace(", ", ",\n  "),
    "matlab": lambda g, p: "[" + rows(g, after=";").replace("\n", " ")[:-2] + "]",
    "cells in brackets": lambda g, p: rows(g, "", "[{:3}]"),
    "ascii box": lambda g, p: "+---+---+\n" + rows(g, "|", "{:3}", "|", "|\n+---+---+"),
    "unicode box": lambda g, p: "┌──┬──┐\n" + rows(g, "│", "{:3}", "│", "│") + "└──┴──┘",
    "latex": lambda g, p: rows(g, " & ", after=" \\\\"),
    "markdown": lambda g, p: (
        f"| | {' | '.join(files(g))} |\n|-|-|-|\n"
        + rows(g, " | ", before="| **{rank}** | ", after=" |")
    ),
    "ranks and files": lambda g, p: rows(g, before="{rank} | ") + "  +---\n" + " ".join(files(g)),
    "indices": lambda g, p: indices(g) + rows(g, before="{n} "),
    "indices and a corner": lambda g, p: (
        "," + indices(g).replace(" ", ",") + rows(g, ",", before="{n},")
    ),
    "indices above only": lambda g, p: indices(g, 1) + rows(g),
    "letters for rows": lambda g, p: indices(g, 1) + rows(g, before="{letter} "),
    "worded rows": lambda g, p: rows(g, before="Row {n}: "),
    "remarks": lambda g, p: "# my tour\n" + rows(g, after="  # next row"),
    "title and timing": lambda g, p: (
        f"Tour of 8 x 8 from (0, 0), a1:\n\n{rows(g)}\nTook 0.25 s, 64 moves."
    ),
    "size line": lambda g, p: f"{len(g)} {len(g[0])}\n{rows(g)}0.013\n",
    "double spaced": lambda g, p: rows(g, after="\n"),
    "colour codes": lambda g, p: rows(g, cell="\x1b[32m{}\x1b[0m"),
    "chinese title": lambda g, p: "骑士游历 第1种:\n" + rows(g, "\uff0c"),
    "chess names": lambda g, p: " ".join(names(g, p)),
    "arrows": lambda g, p: " -> ".join(names(g, p)).upper(),
    "numbered": lambda g, p: " ".join(f"{n}. N{s}" for n, s in enumerate(names(g, p), 1)),
    "from and to": lambda g, p: "\n".join(f"{a}-{b}" for a, b in moves(names(g, p))),
    "uci": lambda g, p: " ".join(a + b for a, b in moves(names(g, p))),
    "titled names": lambda g, p: (
        f"8x8 tour from h8\nPath from a1: {names(g, p)}\nEnded on c3 in 2 ms"
    ),
    "name a line": lambda g, p: "\n".join(f"Move {n}: {s}" for n, s in enumerate(names(g, p))),
    "python pairs": lambda g, p: f"Start: (3, 3)\n{p}",
    "pairs from one": lambda g, p: "\n".join(f"{r + 1} {c + 1}" for r, c in p),
    "pairs on one line": lambda g, p: " ".join(f"{r},{c}" for r, c in p),
    "dotted pairs": lambda g, p: "(" + " ".join(f"({r} . {c})" for r, c in p) + ")",
    "slashes": lambda g, p: "route: " + " ".join(f"{r + 1}/{c + 1}" for r, c in p),
    "angles": lambda g, p: "".join(f"<{r};{c}>" for r, c in p),
    "pgn": lambda g, p: (
        f'[White "b2"]\n[FEN "{fen(g, p[0])} w - - 0 1"]\n\n'
        + " ".join(f"{n}. N{s} --" for n, s in enumerate(names(g, p)[1:], 1))
    ),
    "step lines": lambda g, p: "\n".join(f"Step {n}: {s}" for n, s in enumerate(p, 1)),
    "pairs from and to": lambda g, p: "\n".join(f"{a} -> {b}" for a, b in moves(p)),
    "worded pairs": lambda g, p: "\n".join(
        f"step {n}: row {r}, col {c}" for n, (r, c) in enumerate(p)
    ),
    "three columns": lambda g, p: "\n".join(f"{n} {r} {c}" for n, (r, c) in enumerate(p, 1)),
    "x and y": lambda g, p: "x,y\n" + "\n".join(f"{c},{r}" for r, c in p),
    "sorted by square": lambda g, p: (
        "Row;Col;Step\n" + "\n".join(f"{r};{c};{g[r][c]}" for r, c in sorted(p))
    ),
}
