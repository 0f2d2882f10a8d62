"""What our files are known by. Writers and readers share this, and nothing else."""

# Version 2 is version 1 with a leaper. A knight's files have none, so earlier releases read them.
# Version 3 is for a path that skips squares.
KNIGHTS_VERSION, LEAPERS_VERSION, LATEST_VERSION = 1, 2, 3
# For the formats that have no field for it: a text's first line, or the end of an npy file.
REMARK_MARK = "# knighttour format "

NPY_MAGIC = b"\x93NUMPY"
# Tells our reader that zeros are holes, and not squares that a stuck run never reached. It stands
# after the data or in the header; but other readers stumble on it, so it is no longer written.
HOLES_REMARK = b" # 0 marks a hole"

CARRIED_MARK = "knighttour-path"
CARRIED_SQUARES = 10**6
HOLE_COLOUR = "#3b3f46"


def leaper_remark(leaper: tuple[int, int]) -> str:
    return "{}{}: leaper {},{}\n".format(REMARK_MARK, LEAPERS_VERSION, *leaper)


def npy_header(
    type: str, shape: tuple[int, ...], has_holes: bool, has_leaper: bool, skips: bool
) -> bytes:
    """Byte for byte as numpy writes it, but for more spaces before the brace to tell the rest.

    The format has no field for that. Any reader takes spaces, where some refuse a comment.
    """
    gap = " " * (1 + 4 * has_holes + 8 * has_leaper + 16 * skips)
    text = f"{{'descr': '{type}', 'fortran_order': False, 'shape': {shape},{gap}}}".encode()
    text += b" " * (21 - len(str(shape[0])))  # numpy's room to grow
    text += b" " * (64 - (len(NPY_MAGIC) + 5 + len(text)) % 64) + b"\n"
    return NPY_MAGIC + b"\x01\x00" + len(text).to_bytes(2, "little") + text
