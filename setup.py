"""Builds the Cython modules. The metadata is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("GARDENPATH_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build/cython"
# Their inner loops index arrays whose shapes they have checked before.
UNCHECKED = {"chart", "layer", "slots"}
SANITISER = ["-fsanitize=address"] if os.environ.get("GARDENPATH_ASAN") == "1" else []

# No fused multiply-adds: scores must not depend on how a loop was vectorised.
flags = ["/O2"] if sys.platform == "win32" else ["-std=c++17", "-O3", "-g0", "-ffp-contract=off"]


class IncrementalBuild(build_ext):
    """Compiles on all cores, into a folder that lasts: pip's own is new for each install."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = os.cpu_count()
        if self.editable_mode:
            self.build_lib = f"{BUILD}/lib"


def compiled(source: Path) -> Extension:
    extension = Extension(
        ".".join(source.with_suffix("").parts),
        [str(source)],
        language="c++",
        extra_compile_args=flags + (SANITISER and [*SANITISER, "-O1", "-g1"]),
        extra_link_args=SANITISER,
        define_macros=[("_GLIBCXX_ASSERTIONS", None)] if CHECKED else [],
    )
    directives = {
        "language_level": 3,
        "boundscheck": CHECKED or source.stem not in UNCHECKED,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
    }
    return cythonize(extension, build_dir=BUILD, compiler_directives=directives)[0]


setup(
    ext_modules=[compiled(source) for source in sorted(Path("gardenpath").rglob("*.pyx"))],
    cmdclass={"build_ext": IncrementalBuild},
)
