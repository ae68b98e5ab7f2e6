"""Small curves that a search finds, each of which takes other branches of the runtime."""

import shutil
from dataclasses import dataclass
from functools import cache
from itertools import count

from limbsmith.maths.pairing.search import sparse_parameters
from limbsmith.maths.pairing.twists import Twists
from limbsmith.maths.roots import is_square
from limbsmith.spec.parameter import p_and_r
from runtime.group_library import CurveLibrary


@dataclass(frozen=True)
class Shape:
    """beta and the real part of xi are the first from these values onwards, away from 0, to do."""

    family: str
    bits: int
    sign: int  # of u
    residue: int  # of p mod 4
    beta: int
    xi: tuple[int, int]  # a real part of 0 stays, and the imaginary part moves
    twist: str
    target: str
    options: tuple[tuple[str, str], ...] = ()
    defines: tuple[str, ...] = ()

    @cache  # noqa: B019 (the shapes live as long as the module)
    def entry(self):
        for u in sparse_parameters(self.family, self.bits):
            p, r = p_and_r(self.family, u)
            if u * self.sign > 0 and p % 4 == self.residue:
                twists = Twists(self.family, u, p, r)
                beta = next(x for x in _outwards(self.beta) if not is_square(x, p))
                for xi in self._xis():
                    if twists.twist_of(twists.default_b(), beta, xi) == self.twist:
                        return {"family": self.family, "u": u, "beta": beta, "xi": list(xi)}
        raise LookupError(f"no curve has the shape {self}")

    def _xis(self):
        real, imaginary = self.xi
        for _, x in zip(range(40), _outwards(real or imaginary), strict=False):
            yield (x, imaginary) if real else (0, x)


def _outwards(start):
    return count(start, 1 if start > 0 else -1)


_COMPRESSED, _AFFINE = "X_COMPRESSED_SQUARES 1", "X_AFFINE_FROM 1"
_PLAIN, _SMALL = (("reduction", "barrett"),), (("profile", "small"),)
_NARROW = ("X_FP2_NARROW_SUMS 1",)

SHAPES = {
    "p_19": Shape("bn", 5, -1, 3, -1, (1, 1), "D", "c32", (), ("X_FP2_3B_BY_ADDITIONS 1",)),
    "p_37": Shape("bls12", 6, -1, 1, -1, (1, 1), "M", "c32", (), (_COMPRESSED,)),
    "exact_sums": Shape("bn", 48, 1, 1, 2, (-1, -2), "M", "c32", (), (_COMPRESSED, _AFFINE)),
    "usual": Shape("bn", 62, -1, 3, -1, (1, 1), "D", "x86-64-base", (), ("X_AFFINE_FROM 3",)),
    "full_limb": Shape("bls12", 64, 1, 3, 1000, (1, 1), "D", "c32", _PLAIN, (_COMPRESSED,)),
    "imaginary_xi": Shape("bls12", 77, -1, 1, -2, (0, 1), "D", "c64", (*_PLAIN, *_SMALL), _NARROW),
    "large_xi": Shape("bn", 63, 1, 3, -1, (-5000, 77), "M", "x86-64-base", _SMALL),
}

# The checking build, with every function in view, and a count in place of the trap.
_PREAMBLE = """
#define X_CHECK_BOUNDS
#define X_ASSERT(condition) ((void)(broken_bounds += !(condition)))
int broken_bounds;
int x_count_broken_bounds(void) { return broken_bounds; }
"""


class CheckedLibrary(CurveLibrary):
    def __init__(self, folder, work, defines=()):
        self.folder, copy = folder, shutil.copytree(folder, work / "copy", dirs_exist_ok=True)
        header = copy / "x_compiler.h"
        preamble = _PREAMBLE + "".join(f"#define {x}\n" for x in defines)
        text = header.read_text().replace('"hidden"', '"protected"')
        header.write_text(text.replace('#include "x.h"\n', f'#include "x.h"\n{preamble}'))
        super().__init__(copy, work / "build", "clang")  # twice as quick as GCC at -O0
        self.path = work / "build" / "field.so"

    def call(self, function, *arguments):
        returned = super().call(function, *arguments)
        assert not self._library.x_count_broken_bounds(), f"{function} breaks a bound"
        return returned


_libraries = {}


def folder_of(name, request):
    """Nothing is fused: these are the tests of the C."""
    shape, folder = SHAPES[name], request.getfixturevalue("folder")
    return folder(shape.entry(), shape.target, prove=False, fuse=False, **dict(shape.options))


def library_of(name, request):
    """Return one library for all the tests that ask for it."""
    if name not in _libraries:
        request.getfixturevalue("require")("clang")
        generated = folder_of(name, request)
        with request.getfixturevalue("shared").reserved(f"checked-{name}") as work:
            _libraries[name] = CheckedLibrary(generated, work, SHAPES[name].defines)
    return _libraries[name]
