"""Builds the Cython engines; everything else is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src/knighttour/_core")
CHECKED = bool(os.environ.get("KNIGHTTOUR_CHECKED"))
CHECKED_FLAGS = ["-Og", "-g1", "-DKT_CHECKED"]
FAST_FLAGS = ["-O3", "-g0", "-Wno-unused-function"]
JOBS = os.cpu_count() or 1


class BuildCore(build_ext):
    def build_extensions(self) -> None:
        self.parallel = JOBS
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = CHECKED_FLAGS if CHECKED else FAST_FLAGS
        super().build_extensions()


shared_sources = sorted(str(path) for path in [*CORE.rglob("*.pxd"), *CORE.rglob("*.h")])
extensions = [
    Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [source.as_posix()],
        include_dirs=[str(CORE)],
        depends=shared_sources,
    )
    for source in sorted(CORE.rglob("*.pyx"))
]

if __name__ == "__main__":  # and not in the processes that share the translating
    setup(
        cmdclass={"build_ext": BuildCore},
        ext_modules=cythonize(
            extensions,
            nthreads=JOBS,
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
