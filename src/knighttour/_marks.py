"""What our files are known by. Writers and readers share this, and nothing else."""

JSON_VERSION = 1

NPY_MAGIC = b"\x93NUMPY"
# Tells our reader that zeros are holes, and not squares that a stuck run never reached. It
# follows the data, where other readers never look; in the first files it ends the header.
HOLES_REMARK = b" # 0 marks a hole"

CARRIED_MARK = "knighttour-path"
CARRIED_VERSION = 1
CARRIED_SQUARES = 10**6
HOLE_COLOUR = "#3b3f46"
