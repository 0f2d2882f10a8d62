"""Builds the Cython engines; everything else is in pyproject.toml."""

import os
import re
from importlib.util import resolve_name
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src/knighttour/_core")
WIDE_COPIES = Path("build/wide")
CHECKED = bool(os.environ.get("KNIGHTTOUR_CHECKED"))
CHECKED_FLAGS = ["-Og", "-g1", "-DKT_CHECKED"]
FAST_FLAGS = ["-O3", "-g0", "-Wno-unused-function"]
JOBS = os.cpu_count() or 1

# What is compiled again for graphs of over eight moves a vertex; see `_wide/__init__.py`.
WIDENED = re.compile(
    r"engine|flood|goal|graph|table|(experiments|listing|local|longest|patch|search)\.\w+"
    r"|propagate\.(?!orbits)\w+|proofs\.(?!knots)\w+|frontier\.(kept|quotient)|sat\.formula"
)


class BuildCore(build_ext):
    def build_extensions(self) -> None:
        self.parallel = JOBS
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = CHECKED_FLAGS if CHECKED else FAST_FLAGS
        super().build_extensions()

    def copy_extensions_to_source(self) -> None:
        for extension in self.extensions:
            Path("src", *extension.name.split(".")[:-1]).mkdir(exist_ok=True)
        super().copy_extensions_to_source()


def name_in_core(source: Path) -> str:
    return ".".join(source.relative_to(CORE).with_suffix("").parts)


def wide_copy(source: Path) -> Path:
    """It imports from the other copies and `_wide/moves.pxd`, and else from the core."""
    copy = WIDE_COPIES / "knighttour/_wide" / source.relative_to(CORE)

    def redirected(relative: re.Match[str]) -> str:
        name = resolve_name(relative[0], ".".join(source.parent.parts[1:]))
        inner = name.removeprefix("knighttour._core.")
        is_wide = inner == "moves" or WIDENED.fullmatch(inner)
        return f"knighttour._wide.{inner}" if is_wide else name

    text = re.sub(r"(?<=from )\.[.\w]+(?= c?import)", redirected, source.read_text("utf-8"))
    if not copy.exists() or copy.read_text("utf-8") != text:  # or it would be compiled afresh
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(text, "utf-8")
    return copy


def extensions() -> list[Extension]:
    sources = [*sorted(CORE.rglob("*.pxd")), *sorted(CORE.rglob("*.pyx"))]
    modules = {f"_core.{name_in_core(source)}": source for source in sources}
    for source in sources:
        if WIDENED.fullmatch(name := name_in_core(source)):
            modules[f"_wide.{name}"] = wide_copy(source)
    headers = sorted(map(str, CORE.rglob("*.h")))
    return [
        Extension(
            f"knighttour.{name}", [source.as_posix()], include_dirs=[str(CORE)], depends=headers
        )
        for name, source in modules.items()
        if source.suffix == ".pyx"
    ]


if __name__ == "__main__":  # and not in the processes that share the translating
    setup(
        cmdclass={"build_ext": BuildCore},
        ext_modules=cythonize(
            extensions(),
            nthreads=JOBS,
            include_path=["src", str(WIDE_COPIES)],
            build_dir="build/checked-c" if CHECKED else "build/c",
            compiler_directives={
                "language_level": 3,
                "boundscheck": CHECKED,
                "wraparound": False,
                "cdivision": True,
                "auto_pickle": False,
                "autotestdict": False,
                "binding": False,
                "freethreading_compatible": True,
            },
        ),
    )
