"""Carries elements of a prime field from one folder's stored form to another's."""

import ctypes
from functools import cache

from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.cases.c_numbers import packed, pointer_fields
from limbsmith.diff.encoding import Encoding
from limbsmith.maths.field import words_for
from limbsmith.verify.hooks import hook_library, word_fields


class _Constants(ctypes.Structure):
    _fields_ = (
        *word_fields("source_bytes target_bytes words negative_inverse"),
        *pointer_fields("p weight"),
    )


@cache
def _library() -> ctypes.CDLL:
    return hook_library(C_FOLDER / "translation.c")


class Translation:
    """Between saturated encodings, whose bytes are little-endian numbers whatever the limb."""

    def __init__(self, p: int, source: Encoding, target: Encoding) -> None:
        self.source, self.target = source, target
        ratio, words = target.factor * pow(source.factor, -1, p) % p, words_for(p, 64) + 1
        self.is_identity = source.size == target.size and ratio == 1
        self._scratch = packed([0, 0], words)
        self._constants = _Constants(
            source.size,
            target.size,
            words,
            -pow(p, -1, 1 << 64) % (1 << 64),
            packed([p], words),
            packed([(ratio << 64 * -(-source.size // 8)) % p], words),
        )

    def __call__(self, row: bytes) -> bytes:
        """Translate elements that lie end to end. Unless the forms are one, they are reduced."""
        if self.is_identity:
            return row
        count = len(row) // self.source.size
        out, constants = ctypes.create_string_buffer(count * self.target.size), self._constants
        _library().translate(
            ctypes.byref(constants), out, row, ctypes.c_uint64(count), self._scratch
        )
        return out.raw
