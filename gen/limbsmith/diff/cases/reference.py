"""Judges whole batches in C, with a kernel that is generated and proved for the purpose.

Each operation is an identity among the stored numbers, such as a b / R - r = 0 mod p. Its terms are
summed word by word, with weights that hold the constants, so one kernel serves every encoding,
operation and prime of a width. Python's integers judge a sample, and confirm every failure.
Binary and ternary fields are judged by c/galois.c instead.
"""

import ctypes
import tempfile
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from limbsmith.build import build_strip
from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.cases.c_numbers import (
    WORDS,
    CEncoding,
    c_encoding,
    limb_span,
    packed,
    pointer_fields,
    words_needed,
)
from limbsmith.diff.cases.polynomials import stored_polynomial
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.galois.library import c_judge, galois_library
from limbsmith.diff.operations import OPS
from limbsmith.diff.subject import Function
from limbsmith.emit.kernel_files.source import kernel_files
from limbsmith.errors import InternalError
from limbsmith.maths.field import Field, words_for
from limbsmith.spec.targets import find_target
from limbsmith.verify.building.toolchain import HOST_IS_X86_64
from limbsmith.verify.hooks import hook_library, word_fields
from limbsmith.verify.proving.kernels import prove_kernels

_LINEAR, _PRODUCT, _INVERSE, _EXACT = range(4)
_SAMPLED_ONE_IN = 1024
_PREFIX = "reference"


class _Judge(ctypes.Structure):
    _fields_ = (
        ("multiply_add", ctypes.c_void_p),
        *word_fields("width identity inputs negative_inverse"),
        *pointer_fields("p constant"),
        ("weights", WORDS * 4),
        ("encodings", CEncoding * 3),
    )


@dataclass(frozen=True)
class Reference:
    function: Function

    def first_wrong(self, batch: bytes, results: bytes) -> int | None:
        """Return the index of the first case to whose result Function.wrong would object.

        There may be fewer results than cases, as after a crash.
        """
        function, case_bytes, size = (
            self.function,
            self.function.case_bytes,
            self.function.result.size,
        )
        count = min(len(batch) // case_bytes, len(results) // size)
        library, judge = _code_for(function)
        first: int = library.first_wrong(
            ctypes.byref(judge), batch, results, ctypes.c_uint64(count)
        )

        start = zlib.crc32(batch[-case_bytes:]) % max(1, min(first, _SAMPLED_ONE_IN))
        for index in (*range(start, first, _SAMPLED_ONE_IN), *range(first, count)[:1]):
            case = batch[index * case_bytes : (index + 1) * case_bytes]
            stored = results[index * size : (index + 1) * size]
            if (function.wrong(case, stored) is not None) != (index == first):
                raise InternalError(
                    f"The reference and Python's integers disagree about {function.symbol}, for "
                    f"the {'' if function.admits(case) else 'inadmissible '}operands {case.hex()} "
                    f"and the result {stored.hex()}.\n  This is a bug in limbsmith."
                )
        return first if first < count else None


def build_reference(function: Function) -> Reference:
    """The code is loaded into this process, so workers that are forked later share it."""
    _code_for(function)
    return Reference(function)


def _code_for(function: Function) -> tuple[ctypes.CDLL, ctypes.Structure]:
    if isinstance(function, GfFunction):
        return galois_library(), c_judge(function)
    return _library(), _judge(function)


@cache
def _library() -> ctypes.CDLL:
    library = hook_library(C_FOLDER / "reference.c")
    library.first_wrong.restype = ctypes.c_uint64
    return library


@cache
def _multiply_add(width: int) -> ctypes.c_void_p:
    if not HOST_IS_X86_64:
        library = hook_library(C_FOLDER / "reference.c", f"-DPORTABLE_WIDTH={width}")
        return ctypes.cast(library.portable_multiply_add, ctypes.c_void_p)
    # The kernel's contract does not mention the field, which only gives the size of a word.
    target = find_target("x86-64-base")
    kernels = build_strip(Field((1 << 64 * width) - 1, 64), target, width)
    ((name, text),) = kernel_files(_PREFIX, kernels, "limbsmith diff", proved=True).items()
    if gaps := prove_kernels(text, _PREFIX, kernels.file, target)[1]:
        raise InternalError(f"The reference's kernel was not proved.\n{gaps[0]}")
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        Path(scratch, name).write_text(text)
        library = hook_library(Path(scratch, name))
    return ctypes.cast(library[f"{_PREFIX}_{kernels.kernels[0].contract.name}"], ctypes.c_void_p)


@lru_cache(256)
def _judge(function: Function) -> _Judge:
    p, encodings = function.p, (function.inputs[0], function.inputs[-1], function.result)
    terms = {names: c for c, names in stored_polynomial(function) or ()}
    product = next((c for names, c in terms.items() if len(names) == 2), 0)
    identity, constant = _PRODUCT if product else _LINEAR, 0
    if not terms:
        identity, product, constant = _INVERSE, 1, -encodings[0].factor * encodings[2].factor

    # A multiple of p makes each number positive, and leaves its residue alone.
    origins = [min(0, limb_span(x)[0]) // p * p for x in encodings]
    words = list(map(words_needed, encodings, origins))
    width = max(words_for(p, 64) + 2, 0 if identity == _LINEAR else words[0])
    if OPS[function.op].exact:
        # Two's complement, in a width where neither the product nor the result can wrap.
        width = max(words[0] + words[1], words[2])
        identity, origins, words = _EXACT, [0] * 3, [width] * 3

    def weights(coefficient: int, count: int) -> "ctypes.Array[ctypes.c_uint64]":
        column = [coefficient % p]
        while len(column) < count:
            column.append((column[-1] << 64) % p)
        return packed(column, width)

    coefficients = (terms.get(("a",), 1), terms.get(("b",), 1), -1, product)
    return _Judge(
        _multiply_add(width),
        width,
        identity,
        len(function.inputs),
        -pow(p, -1, 1 << 64) % (1 << 64),
        packed([p], width),
        packed([constant % p], width),
        tuple(map(weights, coefficients, (*words, words[0] + max(words)))),
        tuple(map(c_encoding, encodings, words, origins)),
    )
