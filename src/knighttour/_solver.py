"""Released pickles of `compare`'s rows name the module `_solver.compare`."""

import sys

from ._api import compare

sys.modules[f"{__name__}.compare"] = compare
