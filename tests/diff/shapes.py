"""Functions in every kind of encoding, without any code behind them."""

from dataclasses import replace

from limbsmith.diff.encoding import Encoding, saturated
from limbsmith.diff.operations import OPS
from limbsmith.diff.subject import Function

P256 = 2**256 - 2**224 + 2**192 + 2**96 - 1
P25519 = 2**255 - 19


def encodings(p):
    """Return encodings by name. Each can hold every residue."""
    bits = p.bit_length()

    def limbs(width, extra=0):
        return -(-(bits + extra) // width)

    def unsaturated(word_bytes, width, limb_range):
        positions = tuple(int(-(-width * i // 1)) for i in range(int(-(-bits // width))))
        ends = (*positions[1:], int(-(-width * len(positions) // 1)))
        ranges = tuple(limb_range(1 << end - at) for at, end in zip(positions, ends, strict=True))
        return Encoding(word_bytes, positions, ranges, range(-(4 << ends[-1]), 4 << ends[-1]))

    lazy = tuple(range(0, 29 * limbs(29, 2), 29))
    return {
        "montgomery": saturated(p, 64, limbs(64), 2 ** (64 * limbs(64))),
        "any words": saturated(2 ** (32 * limbs(32)), 32, limbs(32)),
        "big-endian": replace(saturated(p, 8, limbs(8)), highest_first=True),
        "lazy 29": Encoding(
            4, lazy, (range(2**29),) * len(lazy), range(2 * p), 2 ** (29 * len(lazy))
        ),
        "loose 25.5": unsaturated(4, 25.5, lambda radix: range(radix * 33 // 10)),
        "signed 51": unsaturated(8, 51, lambda radix: range(-radix, radix + 1)),
        "centred": Encoding(
            2,
            tuple(range(0, 13 * limbs(13, 2), 13)),
            (range(-(2**12), 2**12),) * limbs(13, 2),
            range(-(p // 2), p // 2 + 1),
            factor=2 if p == 5 else 5,
        ),
    }


def function_of(op, p, given, result=None):
    if result is None and OPS[op].exact:
        count = (2 * given.positions[-1] + 16 * given.word_bytes) // 64 + 2
        words = (range(2**64),) * (count - 1) + (range(-(2**63), 2**63),)
        half = 2 ** (64 * count - 1)
        result = Encoding(8, tuple(range(0, 64 * count, 64)), words, range(-half, half))
    return Function("f", op, p, (given,) * len(OPS[op].operands), result or given, ())


def stored(encoding, number):
    """Return a form of this number, or of its least residue, within the ranges of the limbs."""
    limbs = []
    for i, allowed in enumerate(encoding.limb_ranges[:-1]):
        radix = 1 << encoding.positions[i + 1] - encoding.positions[i]
        limbs.append(number % radix - radix * (number % radix not in allowed))
        number = (number - limbs[-1]) // radix
    return encoding.from_limbs([*limbs, number])


def right_results(function, batch):
    numbers = map(function.expected, function.cases(batch))
    allowed = function.result.numbers
    return [stored(function.result, x if x in allowed else x - function.p) for x in numbers]
