"""What our files are known by. Writers and readers share this, and nothing else."""

JSON_VERSION = 1

NPY_MAGIC = b"\x93NUMPY"
# The header is a Python literal, so a comment is allowed. This one tells our reader that
# zeros are holes, and not squares that a stuck run never reached.
HOLES_REMARK = b" # 0 marks a hole"

CARRIED_MARK = "knighttour-path"
CARRIED_VERSION = 1
CARRIED_SQUARES = 10**6
HOLE_COLOUR = "#3b3f46"
