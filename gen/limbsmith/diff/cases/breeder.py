"""Calls c/breeder.c, which stores numbers as admissible cases and breeds more from them."""

import ctypes
from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise

from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.cases.c_numbers import (
    CEncoding,
    admitted_span,
    c_encoding,
    packed,
    pointer_fields,
    words_needed,
)
from limbsmith.diff.encoding import Encoding
from limbsmith.diff.subject import Function
from limbsmith.errors import InputError
from limbsmith.verify.hooks import hook_library, word_fields

_Count = ctypes.c_uint64


class _State(ctypes.Structure):
    _fields_ = (
        *word_fields("state inputs case_bytes word_bits redundant"),
        *pointer_fields("p"),
        ("encodings", CEncoding * 2),
    )


class _Pool(ctypes.Structure):
    _fields_ = (("cases", ctypes.c_char_p), *word_fields("count"))


@cache
def breeder_library() -> ctypes.CDLL:
    library = hook_library(C_FOLDER / "breeder.c")
    library.store.restype = library.uniform.restype = ctypes.c_bool
    library.equalise.restype = _Count
    return library


def _is_loose(encoding: Encoding) -> bool:
    pairs = zip(encoding.limb_ranges, pairwise(encoding.positions), strict=False)
    return any(x.stop - x.start > 1 << end - start for x, (start, end) in pairs)


class Breeder:
    def __init__(self, function: Function, seed: int, word_bits: int) -> None:
        self._function, self._library, inputs = function, breeder_library(), function.inputs
        if any(least > most for least, most in map(admitted_span, inputs)):
            raise self._nothing_admitted()
        # A number may grow by p or by a limb before it is tested.
        self._words = max(*map(words_needed, inputs), (function.p.bit_length() + 2) // 64 + 1)
        self._state = _State(
            seed,
            len(inputs),
            function.case_bytes,
            word_bits,
            any(map(_is_loose, inputs)),
            packed([function.p], self._words),
            tuple(c_encoding(x, self._words) for x in inputs),
        )
        self._self = ctypes.byref(self._state)

    def store(self, numbers: Sequence[Sequence[int]], vary: bool = True) -> bytes:
        """Return a case for each row. A number out of range gives way to another."""
        out, words = self._room(len(numbers)), packed(chain.from_iterable(numbers), self._words)
        if not self._library.store(self._self, words, vary, out, _Count(len(numbers))):
            raise self._nothing_admitted()
        return out.raw

    def uniform(self, count: int) -> bytes:
        if not self._library.uniform(self._self, out := self._room(count), _Count(count)):
            raise self._nothing_admitted()
        return out.raw

    def breed(self, parents: bytes, count: int, crossed: bool = False) -> bytes:
        """The parents must be admissible."""
        pool = _Pool(parents, len(parents) // self._function.case_bytes)
        out = self._room(count := count if pool.count else 0)
        self._library.breed(self._self, ctypes.byref(pool), crossed, out, _Count(count))
        return out.raw

    def equalise(self, batch: bytes) -> bytes:
        """The function must have two inputs of one size."""
        size = self._function.case_bytes
        out = self._room(count := len(batch) // size)
        kept: int = self._library.equalise(self._self, batch, out, _Count(count))
        return out.raw[: size * kept]

    def _room(self, count: int) -> "ctypes.Array[ctypes.c_char]":
        return ctypes.create_string_buffer(count * self._function.case_bytes)

    def _nothing_admitted(self) -> InputError:
        return InputError(
            f"No operand of {self._function.symbol} was found that lies both within the range of "
            "its number and within those of its limbs.\n  Correct one of those ranges."
        )
