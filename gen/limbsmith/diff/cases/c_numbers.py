"""Numbers and encodings as c/numbers.h takes them."""

import ctypes
from collections.abc import Iterable

from limbsmith.diff.encoding import Encoding
from limbsmith.verify.hooks import word_fields

WORDS = ctypes.POINTER(ctypes.c_uint64)


def pointer_fields(names: str) -> list[tuple[str, type]]:
    return [(name, WORDS) for name in names.split()]


class CEncoding(ctypes.Structure):
    _fields_ = (
        *word_fields("limb_bytes limbs highest_first words verbatim"),
        *pointer_fields("positions starts negative spans base least most"),
    )


def packed(numbers: Iterable[int], words: int = 1) -> "ctypes.Array[ctypes.c_uint64]":
    """Return the numbers in a row, each in two's complement."""
    mask = (1 << 64 * words) - 1
    content = b"".join((x & mask).to_bytes(8 * words, "little") for x in numbers)
    return (ctypes.c_uint64 * (len(content) // 8)).from_buffer_copy(content)


def limb_span(encoding: Encoding) -> tuple[int, int]:
    """Return the least and the most that the limbs can hold, each within its range."""
    pairs = list(zip(encoding.limb_ranges, encoding.positions, strict=True))
    return sum(x[0] << at for x, at in pairs), sum(x[-1] << at for x, at in pairs)


def admitted_span(encoding: Encoding) -> tuple[int, int]:
    least, most = limb_span(encoding)
    return max(least, encoding.numbers.start), min(most, encoding.numbers.stop - 1)


def words_needed(encoding: Encoding, origin: int = 0) -> int:
    """One bit is left for the sign."""
    bits = max(abs(x - origin) for x in limb_span(encoding)).bit_length()
    return max(bits, encoding.positions[-1]) // 64 + 1


def _is_verbatim(encoding: Encoding) -> bool:
    bits, (*lower, top) = 8 * encoding.word_bytes, encoding.limb_ranges
    return (
        (bits == 8 or not encoding.highest_first)
        and encoding.positions == tuple(range(0, 8 * encoding.size, bits))
        and all(x == range(1 << bits) for x in lower)
        and top.start == 0
    )


def c_encoding(encoding: Encoding, words: int, origin: int = 0) -> CEncoding:
    """The C sees each number less `origin`."""
    ranges, (least, most) = encoding.limb_ranges, admitted_span(encoding)
    if least > most:  # one of them may not fit the words
        least, most = origin + 1, origin
    return CEncoding(
        encoding.word_bytes,
        len(ranges),
        encoding.highest_first,
        words,
        origin == 0 and encoding.size <= 8 * words and _is_verbatim(encoding),
        packed(encoding.positions),
        packed(x.start for x in ranges),
        packed(x.start < 0 for x in ranges),
        packed(x[-1] - x[0] for x in ranges),
        *(packed([x - origin], words) for x in (limb_span(encoding)[0], least, most)),
    )
