"""Print the requirements of one of the installed package's extras, one a line."""

import re
import sys
from importlib.metadata import requires

for requirement in requires("knighttour") or []:
    if found := re.fullmatch(rf"(.*); extra == .{sys.argv[1]}.", requirement):
        print(found[1])
