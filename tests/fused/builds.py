"""Compiles a fused folder as each language, for each system, and with each of its two macros."""

import subprocess
from itertools import product

from runtime.curve_program import WARNINGS
from runtime.host_library import unity_sources

_WINDOWS = "--target=x86_64-w64-mingw32"
_COMPILERS = (
    ("gcc",),
    ("clang",),
    ("clang", _WINDOWS, "-ffreestanding"),
    ("gcc", "-xc++", "-std=c++11"),
    ("clang", "-xc++", "-std=c++11"),
)
BUILDS = [
    (*compiler, *filter(None, macros))
    for compiler, *macros in product(_COMPILERS, ("", "-DX_NO_FUSE"), ("", "-DX_CHECK_BOUNDS"))
]


def compile_cleanly(folder, work, build):
    """Where the two conventions differ, a definition without its declaration's is an error."""
    unity, *assembly = unity_sources(folder, work)
    warnings = ["-Wall", "-Wextra", "-Werror"] if "-xc++" in build else WARNINGS
    for source in (unity, *assembly * (_WINDOWS in build)):
        command = [*build, *warnings, f"-I{folder}", "-c", source, "-o", work / "build.o"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert (done.returncode, done.stderr) == (0, ""), f"{' '.join(build)}\n{done.stderr[:2000]}"
