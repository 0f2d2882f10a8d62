"""What our files are known by. Writers and readers share this, and nothing else."""

# Version 2 is version 1 with a leaper. A knight's files have none, so earlier releases read them.
KNIGHTS_VERSION, LEAPERS_VERSION = 1, 2
# For the formats that have no field for it: a text's first line, and the end of an npy file.
REMARK_MARK = "# knighttour format "

NPY_MAGIC = b"\x93NUMPY"
# Tells our reader that zeros are holes, and not squares that a stuck run never reached. It
# follows the data, where other readers never look; in the first files it ends the header.
HOLES_REMARK = b" # 0 marks a hole"

CARRIED_MARK = "knighttour-path"
CARRIED_SQUARES = 10**6
HOLE_COLOUR = "#3b3f46"


def leaper_remark(leaper: tuple[int, int]) -> str:
    return "{}{}: leaper {},{}\n".format(REMARK_MARK, LEAPERS_VERSION, *leaper)
