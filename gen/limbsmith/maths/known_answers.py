"""The self-test's operands, and the checksums that it must find, from Python integers.

Each checksum takes its words in the order of runtime/field/fp_known_answers.c.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from limbsmith.maths.field import Field, digits
from limbsmith.maths.roots import is_square, square_root
from limbsmith.maths.runtime_constants import NO_FACTOR, RuntimeConstants

# Above this, a power as long as p takes over 10 million cycles on a core with 16-bit products.
LONG_POWER_BITS = 640
_SHORT_EXPONENT = 0x93
_MASK = (1 << 32) - 1


@dataclass(frozen=True)
class KnownAnswers:
    operands: tuple[int, ...]  # stored limbs
    long_powers: bool
    constants_checksum: int
    kernels_checksum: int
    functions_checksum: int


class Checksum:
    def __init__(self, field: Field) -> None:
        self.value = 0
        self._words = field.limbs * field.word_bits // 32

    def words(self, words: Iterable[int]) -> None:
        for word in words:
            mixed = (self.value ^ word) * 0x9E3779B1 & _MASK
            self.value = (mixed ^ mixed >> 15) + 1 & _MASK

    def elements(self, *elements: int) -> None:
        for element in elements:
            self.words(digits(element, 32, self._words))

    def wide(self, value: int) -> None:
        self.words(digits(value, 32, 2 * self._words))


def known_answers(constants: RuntimeConstants) -> KnownAnswers:
    field = constants.field
    operands = _operands(field)
    long_powers = field.p.bit_length() <= LONG_POWER_BITS
    return KnownAnswers(
        operands,
        long_powers,
        _constants_checksum(constants, operands),
        _kernels_checksum(field, operands),
        _functions_checksum(constants, operands, long_powers),
    )


def _operands(field: Field) -> tuple[int, ...]:
    """Return a cycle in which neighbours have stored products 1 and p - 1 and sums p and p - 1.

    Two more have the stored squares that are nearest to 0 from either side.
    """
    p, factor = field.p, field.factor

    def root_near_zero(candidates: Iterator[int]) -> int:
        # The factor is an even power of two, so it makes no difference to what is a square.
        return square_root(next(c for c in candidates if is_square(c, p)) * factor % p, p)

    noise = hashlib.shake_128(hex(p).encode()).digest(field.bytes + 8)
    x = 1 + int.from_bytes(noise) % (p - 1)
    y = factor * pow(x, -1, p) % p
    return x, y, p - x, root_near_zero(count(2)), root_near_zero(count(-1, -1)), 1, p - 1, 0


def _constants_checksum(constants: RuntimeConstants, operands: tuple[int, ...]) -> int:
    field, checksum = constants.field, Checksum(constants.field)
    numbers = (
        field.p.bit_length(),
        field.bytes,
        constants.negated_inverse,
        constants.divsteps,
        constants.two_adicity,
        constants.root_levels,
        constants.root_direct,
        constants.table_slots,
        constants.chain_slots,
        NO_FACTOR,
    )
    for number in numbers:
        checksum.words(digits(number, 32, field.word_bits // 32))
    checksum.elements(field.p, constants.stored_one, constants.factor_squared)
    checksum.elements(constants.root_of_unity, *operands)
    for chain in constants.chains:
        for step in chain.steps:
            factor = NO_FACTOR if step.factor is None else step.factor
            checksum.words((step.result, step.base, step.squarings, factor))
    return checksum.value


def _kernels_checksum(field: Field, operands: tuple[int, ...]) -> int:
    p, checksum = field.p, Checksum(field)
    half, over_factor = (p + 1) // 2, pow(field.factor, -1, p)

    def lazy(value: int) -> int:
        return value if field.lazy else value % p

    def residue(value: int) -> None:
        checksum.words([True])  # in range
        checksum.elements(value * over_factor % p)

    for a, b in zip(operands, (*operands[1:], operands[0]), strict=True):
        checksum.elements((a + b) % p, (a - b) % p, -a % p, a * half % p)
        checksum.elements(lazy(a + b), lazy(a - b + p), a * half % p)
        checksum.words((a < b, a <= b, a == 0))
        checksum.elements(max(a, b), min(a, b))

        x, y = lazy(p - a), lazy(p - b)
        checksum.wide(x * x)
        checksum.wide(x * y)
        residue(x * y)
        checksum.elements(x * y * over_factor % p, x * x * over_factor % p)

        x, y = a * field.radix + b, b * field.radix + a
        for value in (x + y, x - y, -x, x * half):
            residue(value)
        for value in (x + y, x - y):
            if field.lazy:
                checksum.wide(value % field.radix**2)
            else:
                residue(value)
    return checksum.value


def _functions_checksum(
    constants: RuntimeConstants, operands: tuple[int, ...], long_powers: bool
) -> int:
    field, checksum = constants.field, Checksum(constants.field)
    p, stored = field.p, field.stored
    a, b = (operand * pow(field.factor, -1, p) % p for operand in operands[:2])

    checksum.words([False])  # all ones are refused
    checksum.elements(0)
    checksum.words([True])
    checksum.elements(stored(a))
    padded = a.to_bytes(field.bytes).ljust(field.limbs * field.word_bits // 8 + 1, b"\xff")
    checksum.elements(stored(int.from_bytes(padded)))
    checksum.elements(stored(checksum.value))
    checksum.words([a % 2])

    checksum.elements(*[stored(pow(a, _SHORT_EXPONENT, p))] * 2)
    if long_powers or not constants.inverse_chain:
        checksum.elements(stored(pow(a, -1, p)), stored(pow(b, -1, p)))
    if long_powers:
        checksum.words([True])
        checksum.elements(stored(p - a if a % 2 else a))
        checksum.words([False])  # the root of unity is no square
    return checksum.value
