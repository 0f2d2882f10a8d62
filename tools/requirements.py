"""Print the requirements of one of the package's extras or, for "base", its own; one a line."""

import sys
from pathlib import Path

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
groups = {"base": project["dependencies"], **project["optional-dependencies"]}
print(*groups[sys.argv[1]], sep="\n")
