"""Calls c/galois.c, which makes, judges and translates cases in batches."""

import ctypes
from functools import cache, lru_cache

from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.cases.c_numbers import packed, pointer_fields
from limbsmith.diff.galois.encoding import GfEncoding
from limbsmith.diff.galois.function import GF_OPS, GfFunction, power_of_x
from limbsmith.maths.gf.layout import Terms
from limbsmith.maths.gf.reference import Gf
from limbsmith.verify.hooks import hook_library, word_fields

_MOST_WORDS = 2 * 4096 // 64 + 4
_OPS = ("convert", "add", "sub", "neg", "mul", "sqr", "cube", "root", "inv")
_SAME = {"reduce": "convert", "sqrt": "root", "cbrt": "root"}
Count = ctypes.c_uint64


class _Layout(ctypes.Structure):
    _fields_ = (
        *word_fields("size limb_bytes reflected lanes coefficients"),
        ("codes", Count * 3),
        *word_fields("slot_count"),
        *pointer_fields("slots"),
        *word_fields("scaled"),
        ("one", Count * _MOST_WORDS),
        ("two", Count * _MOST_WORDS),
    )


class CFunction(ctypes.Structure):
    _fields_ = (
        *word_fields("p m room term_count"),
        *pointer_fields("terms"),
        *word_fields("op exact inputs case_bytes"),
        *((name, _Layout) for name in "abr"),
        *word_fields("state"),
    )


@cache
def galois_library() -> ctypes.CDLL:
    library = hook_library(C_FOLDER / "galois.c")
    library.first_wrong.restype = Count
    return library


def _layout(encoding: GfEncoding, gf: Gf) -> _Layout:
    shape = encoding.shape
    nonzero, twos = (*power_of_x(gf, -shape.shift), 0)[:2]
    return _Layout(
        encoding.size,
        shape.word_bytes,
        shape.reflected,
        shape.lanes,
        shape.coefficients,
        shape.digits,
        len(shape.slots[0]),
        packed(number for lane in shape.slots for slot in lane for number in slot),
        shape.shift != 0,
        packed([nonzero ^ twos], _MOST_WORDS),
        packed([twos], _MOST_WORDS),
    )


def c_function(function: GfFunction, seed: int = 0) -> CFunction:
    gf, encodings = function.gf, (function.inputs[0], function.inputs[-1], function.result)
    longest = max(2 * gf.m, *(x.shape.coefficients for x in encodings))
    return CFunction(
        gf.p,
        gf.m,
        longest // 64 + 4,  # a product's words, and one more for a shift to spill into
        len(gf.terms) - 1,
        packed(x for exponent, sign in gf.terms[1:] for x in (exponent, sign < 0)),
        _OPS.index(_SAME.get(function.op, function.op.removesuffix("_wide"))),
        GF_OPS[function.op].exact,
        len(function.inputs),
        function.case_bytes,
        *(_layout(x, gf) for x in encodings),
        seed,
    )


c_judge = lru_cache(256)(c_function)


class GfTranslation:
    """Carries polynomials to another layout. Lanes are repeated or left out to fit it."""

    def __init__(self, terms: Terms, source: GfEncoding, target: GfEncoding) -> None:
        self.source, self.target, self.is_identity = source, target, source == target
        p = source.shape.p
        self._function = c_function(
            GfFunction("", "convert", p, (source,), target, (), terms=terms)
        )

    def __call__(self, row: bytes) -> bytes:
        """Translate values that lie end to end. Unless the forms are one, stray bits are lost."""
        if self.is_identity:
            return row
        count = len(row) // self.source.size
        out = ctypes.create_string_buffer(count * self.target.size)
        galois_library().translate(ctypes.byref(self._function), out, row, Count(count))
        return out.raw
