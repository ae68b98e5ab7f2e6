"""Other ways in which a function's author may have meant its operands and its arithmetic."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import NamedTuple, TypeVar

from limbsmith.diff.encoding import Encoding, saturated
from limbsmith.diff.operations import OPS
from limbsmith.diff.subject import Function, Operand

LEAST_CONFIRMED = 3  # cases that a hint must explain

Remarks = list[tuple[str, str]]  # what was seen, and what to change
_F = TypeVar("_F", bound=Function)


class Order(NamedTuple):
    """A way to rearrange stored bytes, which is its own inverse."""

    name: str
    advice: str
    apply: Callable[[Encoding, bytes], bytes]


def _limbs_reversed(encoding: Encoding, stored: bytes) -> bytes:
    size = encoding.word_bytes
    return b"".join(stored[at : at + size] for at in reversed(range(0, len(stored), size)))


AS_DESCRIBED = Order("", "", lambda _, stored: stored)
ORDERS = (
    AS_DESCRIBED,
    Order(
        "the opposite byte order",
        "make them `big_endian` or `little_endian`, under an adapter's `inputs` and `result`",
        lambda _, stored: stored[::-1],
    ),
    Order("the opposite limb order", "change an adapter's `order`", _limbs_reversed),
    Order(
        "the opposite byte order within each limb",
        "swap those bytes in a small C wrapper",
        lambda encoding, stored: _limbs_reversed(encoding, stored)[::-1],
    ),
)


def other_arguments(function: _F) -> Iterator[_F]:
    """Yield the function with its pointers to operands in each other order."""
    given = function.arguments
    slots = [i for i, x in enumerate(given) if isinstance(x, Operand) and not x.by_value]
    others = list(permutations(slots))[1:]
    names = [x.name if isinstance(x, Operand) else "" for x in given]
    # Those that keep a before b come first: for a commutative op, the others do as well.
    for order in sorted(others, key=lambda x: [names[i] for i in x if names[i] != "r"]):
        moved = dict(zip(slots, order, strict=True))
        arguments = tuple(given[moved.get(i, i)] for i in range(len(given)))
        yield replace(function, arguments=arguments, aliasings=())


def other_ops(function: Function) -> Iterator[Function]:
    """Yield the function as each operation that takes no more operands, its own first."""
    own = OPS[function.op]
    yield function
    for name, op in OPS.items():
        if name != function.op and op.exact == own.exact and len(op.operands) <= len(own.operands):
            yield replace(function, op=name, inputs=function.inputs[: len(op.operands)])


def other_shapes(function: Function) -> Iterator[tuple[Function, str, str]]:
    """Yield the function on operands of another size or number, with what differs and advice."""
    usual, p, op = function.result, function.p, OPS[function.op]
    bits, count = 8 * usual.word_bytes, len(usual.positions)
    plain_call = function.arguments == tuple(map(Operand, ["r", *op.operands]))
    if not plain_call or {*function.inputs, usual} != {saturated(p, bits, count, usual.factor)}:
        return
    for width in (32, 64):
        limbs = -(-p.bit_length() // width)
        if width != bits and width * limbs != bits * count:
            factor = 1 if usual.factor == 1 else 1 << width * limbs
            other = saturated(p, width, limbs, factor)
            yield (
                replace(function, inputs=(other,) * len(function.inputs), result=other),
                f"Its operands have {width * limbs // 8} bytes, not {usual.size}",
                f"give --word-bits {width}, or `word_bits: {width}` in an adapter",
            )
    for name, binary in OPS.items():
        if len(binary.operands) > len(op.operands) and not binary.exact:
            arguments = (*function.arguments, Operand("b"))
            yield (
                replace(function, op=name, inputs=(usual, usual), arguments=arguments),
                f"It takes two operands, and computes {binary.formula}",
                f"give --op {name}, or `op: {name}` in an adapter",
            )


def power_of_two(ratio: int, p: int, liked: Sequence[int]) -> int | None:
    """Return k with 2^k = ratio mod p. Modulo 2^n - 1 or a small prime, many would do."""
    return next((k for k in liked if pow(2, k, p) == ratio), _exponents(p).get(ratio))


@cache
def _exponents(p: int) -> dict[int, int]:
    """Go as far as R^3, whatever the limbs of R."""
    found, up, down = dict[int, int](), 1, 1
    for k in range(3 * (p.bit_length() + 64) + 1):
        found.setdefault(up, k)
        found.setdefault(down, -k)
        up, down = 2 * up % p, (down + p * (down & 1)) // 2
    return found
