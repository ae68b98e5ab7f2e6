"""Products over GF(2) from integer products, whose carries fall into holes left in the factors.

A factor is dealt into `stride` words, each with every stride-th bit of it. In the integer product
of two of them, a column with fewer than 2^stride terms cannot carry into the next, so its lowest
bit is their sum modulo 2. The rest is masked off. (Pornin's GHASH in BearSSL works this way.)
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import count as counting
from itertools import zip_longest

from limbsmith.ir.program import Value
from limbsmith.isa import portable, x86
from limbsmith.isa.arm import Arm
from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.scalar_words import ScalarWords
from limbsmith.kernels.gf.words import Words

Times = Callable[[Value, Value], Sequence[Value]]  # an integer product, the low word first


def stride_for(count: int) -> int:
    return next(n for n in counting(1) if -(-count // n) < 1 << n)


def every(stride: int, start: int, stop: int) -> int:
    return sum(1 << i for i in range(start, stop, stride))


def dealt(k: Words, x: Value, stride: int, count: int) -> list[Value]:
    return [k.both(x, k.pattern(every(stride, i, count))) for i in range(stride)]


def holed_product(k: Words, xs: Sequence[Value], ys: Sequence[Value], times: Times) -> list[Value]:
    """Return the words of the product of factors that are already dealt."""
    stride, bits, total = len(xs), k.bits, list[Value]()
    for place in range(stride):
        column: list[Value] = []
        for i, x in enumerate(xs):
            column = added(k, column, times(x, ys[(place - i) % stride]))
        mask = every(stride, place, 2 * bits)
        masks = (k.pattern(mask >> bits * i & (1 << bits) - 1) for i in range(len(column)))
        total = added(k, total, list(map(k.both, column, masks)))
    return total


def added(k: Words, x: Sequence[Value], y: Sequence[Value]) -> list[Value]:
    return [k.xor(*pair) for pair in zip_longest(x, y, fillvalue=k.empty)]


def whole_words(k: Words, a: Poly, b: Poly, count: int) -> Poly:
    """One word by one, where the multiplier gives both words of a product."""
    assert isinstance(k, ScalarWords)
    ((x,),), ((y,),) = a, b
    if 2 * count <= k.bits:
        return [(_short(k, x, y, count),)]

    def times(x: Value, y: Value) -> Sequence[Value]:
        halves = Value(k.word_max), Value(k.word_max)
        if isinstance(k.isa, Arm):
            k.emit(k.isa.umull, (x, y), halves)
        elif isinstance(k.isa, x86.X86):
            k.emit(x86.MUL, (x, y), halves)
        else:
            k.emit(portable.MULTIPLY_ADD, (x, y, k.zero, k.zero), halves)
        return halves

    # Holes of three bits serve 60 coefficients. The top four of x then make products of their
    # own, in which no column has two terms: that is cheaper than wider holes.
    most = min(count, 60)
    stride = stride_for(most)
    ys = dealt(k, y, stride, k.bits)
    xs = dealt(k, x, stride, k.bits if count == most else most)
    total = holed_product(k, xs, ys, times)
    if count > most:
        top = k.both(x, k.pattern(every(1, most, k.bits)))
        total = reduce(lambda z, part: added(k, z, times(top, part)), ys, total)
    return [(word,) for word in total]


def half_words(k: Words, a: Poly, b: Poly, count: int) -> Poly:
    """One word by one, as three products of halves, where the multiplier gives one word."""
    assert isinstance(k, ScalarWords)
    ((x,),), ((y,),), half = a, b, k.bits // 2
    if count <= half:
        return [(_short(k, x, y, count),)]
    low = _short(k, x, y, half)
    x1, y1 = k.down(x, half), k.down(y, half)
    x2, y2 = k.xor(x, x1), k.xor(y, y1)
    high = _short(k, x1, y1, count - half)
    return [(word,) for word in joined(k, low, _short(k, x2, y2, half), high)]


def joined(k: Words, low: Value, mixed: Value, high: Value) -> tuple[Value, Value]:
    """Return a product of words from those of their low halves, of their sums, and of the high."""
    middle, half = k.xor(k.xor(mixed, low), high), k.bits // 2
    return k.xor(low, k.up(middle, half)), k.xor(high, k.down(middle, half))


def _short(k: ScalarWords, x: Value, y: Value, count: int) -> Value:
    """Return the product of the first `count` coefficients of each word. It must fit one."""
    stride = stride_for(count)
    xs, ys = (dealt(k, word, stride, count) for word in (x, y))

    def times(x: Value, y: Value) -> list[Value]:
        return [k.apply(k.basics.multiply_low, x, y)]

    return holed_product(k, xs, ys, times)[0]
