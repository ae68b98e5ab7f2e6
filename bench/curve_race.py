"""Times one operation of a curve in several libraries, once they agree on its results."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from stopwatch import Entrant, Stopwatch, Times

from limbsmith.errors import CheckError
from limbsmith.maths.affine import multiply, twist_multiply
from limbsmith.maths.pairing.curve import PairingCurve

CASES = 4  # sets of operands on which results are compared

# A turn is a few batches: the first fills the caches, and a short one is more often undisturbed.
_BATCHES = 3
_CALLS = {"fp12_mul": 16, "fp12_sqr": 16}  # in a batch of 25 us or more; otherwise 1
# Where peer_read puts each kind of result, as in peers/curve_calls.h.
_RESULTS = {
    **dict.fromkeys(("g1_mul", "g1_hash"), slice(12, 14)),
    **dict.fromkeys(("g2_mul", "g2_hash"), slice(14, 18)),
    "bls_minsig_sign": slice(18, 19),
    "bls_minpk_sign": slice(19, 21),
    **dict.fromkeys(("bls_minsig_verify", "bls_minpk_verify"), slice(18, 22)),
}
_FP12, _NUMBERS_OUT = slice(0, 12), 22

Numbers = tuple[int, ...]


@dataclass(frozen=True)
class Operands:
    p: Numbers
    q: Numbers
    a: Numbers
    b: Numbers
    k: int


def random_operands(curve: PairingCurve, seed: int) -> Operands:
    random = Random(seed)
    p = multiply(curve.p, curve.g1, random.randrange(1, curve.r))
    q = twist_multiply(curve.fp2, curve.g2, random.randrange(1, curve.r))
    assert p and q
    a, b = (tuple(random.randrange(curve.p) for _ in range(12)) for _ in "ab")
    return Operands(p, (*q[0], *q[1]), a, b, random.randrange(1, curve.r))


@dataclass(frozen=True)
class CurveContestant(Entrant):
    """A library that exports what peers/curve_calls.h lists, and is set up for `curve`."""

    library: ctypes.CDLL
    curve: PairingCurve

    @property
    def _size(self) -> int:
        return (self.curve.p.bit_length() + 7) // 8

    def write(self, x: Operands) -> None:
        data = b"".join(int(n).to_bytes(self._size) for n in (*x.p, *x.q, *x.a, *x.b, x.k))
        self.library.peer_write.restype = ctypes.c_bool
        if not self.library.peer_write(data, ctypes.c_size_t(self._size)):
            raise CheckError(f"{self} refused points of the curve with u = {self.curve.u:#x}.")

    def batch(self, operation: str, calls: int) -> partial[object]:
        return partial(self.library[f"peer_{operation}"], ctypes.c_uint64(calls))

    def result(self, operation: str, operands: Operands) -> Numbers:
        """Libraries scale their lines differently, so a Miller loop's value is exponentiated."""
        self.write(operands)
        self.batch(operation, 1)()
        size, out = self._size, ctypes.create_string_buffer(_NUMBERS_OUT * self._size)
        self.library.peer_read(out, ctypes.c_size_t(size))
        numbers = tuple(int.from_bytes(out.raw[i : i + size]) for i in range(0, len(out), size))
        value = numbers[_RESULTS.get(operation, _FP12)]
        if operation == "miller_loop":
            return self.result("final_exp", replace(operands, a=value))
        return value


def check_agreement(operation: str, contestants: Sequence[CurveContestant]) -> None:
    first, *others = contestants
    for seed in range(CASES):
        operands = random_operands(first.curve, seed)
        wanted = first.result(operation, operands)
        if operation.endswith("_verify") and not wanted[-1]:
            raise CheckError(f"{operation} of {first} refuses its own signature, with seed {seed}.")
        if differing := [str(c) for c in others if c.result(operation, operands) != wanted]:
            raise CheckError(
                f"{operation} of {first} differs from that of {' and '.join(differing)}, "
                f"on the curve with u = {first.curve.u:#x} and seed {seed}."
            )


def check_bilinearity(c: CurveContestant) -> None:
    """For a curve that no peer has: e(k P, Q) = e(P, k Q), which is not e(P, Q)."""
    x = random_operands(c.curve, 0)
    left = c.result("pairing", replace(x, p=c.result("g1_mul", x)))
    right = c.result("pairing", replace(x, q=c.result("g2_mul", x)))
    if left != right or left == c.result("pairing", x):
        raise CheckError(f"The pairing on the curve with u = {c.curve.u:#x} is not bilinear.")


def curve_race(operation: str, contestants: Sequence[CurveContestant], seconds: float) -> Times:
    """The first contestant is a folder's library. The operands stay the same throughout, which
    lets a variable-time peer's branches be predicted."""
    watch, calls = Stopwatch(contestants[0].library), _CALLS.get(operation, 1)
    for c in contestants:
        c.write(random_operands(c.curve, 0))
    # Entering Go costs more than entering C, so each has its own empty batch taken off.
    turns = [
        ((i, n), c.batch(operation, n))
        for i, c in enumerate(contestants)
        for n in (0, calls)
        for _ in range(_BATCHES)
    ]
    timed = [(i, calls) for i in range(len(contestants))]
    for _ in watch.rounds(seconds, timed):
        for key, batch in turns:
            watch.clock(key, batch)
    least = watch.least
    return Times(
        {c: (least((i, calls)) - least((i, 0))) / calls for i, c in enumerate(contestants)},
        watch.gigahertz,
        watch.steady(timed),
    )
