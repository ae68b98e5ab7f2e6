"""Products over GF(2) from integer products, whose carries fall into holes left in the factors.

A factor is dealt into `stride` words, each with every stride-th bit of it. In the integer product
of two of them, a column with fewer than 2^stride terms cannot carry into the next, so its lowest
bit is their sum modulo 2. The rest is masked off. (Pornin's GHASH in BearSSL works this way.)
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import count as counting

from limbsmith.ir.program import Value
from limbsmith.isa import portable, x86
from limbsmith.isa.arm import Arm
from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.scalar_words import ScalarWords
from limbsmith.kernels.gf.words import Words


def stride_for(count: int) -> int:
    return next(n for n in counting(1) if -(-count // n) < 1 << n)


def every(stride: int, start: int, stop: int) -> int:
    return sum(1 << i for i in range(start, stop, stride))


def dealt(k: Words, x: Value, stride: int, count: int) -> Iterator[Value]:
    """Nothing is emitted for a word until it is asked for."""
    return (k.both(x, k.pattern(every(stride, i, count))) for i in range(stride))


def narrow_product(
    k: Words, x: Value, y: Value, stride: int, count: int, times: Callable[[Value, Value], Value]
) -> Value:
    """Return a product that fits one word, of the first `count` bits of x and y.

    A multiplier with two operands overwrites one. Going by rows, it most often finds one spent.
    """
    ys, columns = list(dealt(k, y, stride, count)), [k.empty] * stride
    for i, part in enumerate(dealt(k, x, stride, count)):
        for j, other in enumerate(ys):
            place = (i + j) % stride
            columns[place] = k.xor(columns[place], times(part, other))
    masks = (k.pattern(every(stride, i, k.bits)) for i in range(stride))
    return reduce(k.xor, map(k.both, columns, masks))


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

    def added(x: Sequence[Value], y: Sequence[Value]) -> Sequence[Value]:
        return list(map(k.xor, x, y))

    def masked(x: Value, mask: int) -> Value:
        """Where masks are loaded and operands can be shifted, one mask serves for all."""
        shift, encodes = (mask & -mask).bit_length() - 1, k.basics.bit_and.inputs[1].immediate
        if k.isa.shifting and encodes and not encodes(mask):
            return k.both(x, k.up(k.pattern(every(stride, 0, k.bits)), shift))
        return k.both(x, k.pattern(mask))

    # Holes of three bits serve 60 coefficients. The top four of x then make products of their
    # own, in which no column has two terms: that is cheaper than wider holes.
    most = min(count, 60)
    stride = stride_for(most)
    ys = [masked(y, every(stride, i, k.bits)) for i in range(stride)]
    xs = [masked(x, every(stride, i, k.bits if count == most else most)) for i in range(stride)]
    total: Sequence[Value] = (k.empty, k.empty)
    for place in range(stride):
        column = reduce(added, (times(part, ys[place - i]) for i, part in enumerate(xs)))
        masks = (every(stride, (place - i * k.bits) % stride, k.bits) for i in (0, 1))
        total = added(total, list(map(masked, column, masks)))
    if count > most:
        top = k.both(x, k.pattern(every(1, most, k.bits)))
        total = reduce(added, (times(top, part) for part in ys), total)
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
    times = partial(k.apply, k.basics.multiply_low)
    return narrow_product(k, x, y, stride_for(count), count, times)
