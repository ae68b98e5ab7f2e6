"""Times the four operations of SIDH in several libraries, once they agree on whole exchanges."""

import ctypes
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Literal

from rows import EXCHANGE, SIDH_OPERATIONS
from stopwatch import Entrant, Times, summed_race

from limbsmith.errors import CheckError
from limbsmith.maths.isogeny.parameters import IsogenyParameters

Numbers = tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    numbers: Numbers  # a public key, or j
    again: partial[object]


@dataclass(frozen=True)
class SidhContestant(Entrant):
    """A library with the four functions of a folder whose name is x, in its own byte order."""

    library: ctypes.CDLL
    parameters: IsogenyParameters
    byte_order: Literal["big", "little"] = "big"

    def exchange(self, seed: int) -> dict[str, Outcome]:
        """Secrets are as SIKE draws them: below the greatest power of 2 in the side's degree."""
        random, secrets = Random(seed), []
        for side in self.parameters.sides:
            bits = (side.ell**side.e).bit_length() - 1
            secrets.append(random.getrandbits(bits).to_bytes((bits + 7) // 8, self.byte_order))
        public_a, public_b, shared_a, shared_b = SIDH_OPERATIONS
        done = {
            public_a: self._run(public_a, secrets[0]),
            public_b: self._run(public_b, secrets[1]),
        }
        done[shared_a] = self._run(shared_a, secrets[0], done[public_b].numbers)
        done[shared_b] = self._run(shared_b, secrets[1], done[public_a].numbers)
        if done[shared_a].numbers != done[shared_b].numbers:
            raise CheckError(f"The two sides of {self} differ in the shared value, on seed {seed}.")
        return done

    def _run(self, operation: str, secret: bytes, key: Numbers = ()) -> Outcome:
        size, function = (self.parameters.p.bit_length() + 7) // 8, self.library[f"x_{operation}"]
        out = ctypes.create_string_buffer((2 if key else 6) * size)
        call = partial(function, out, secret, ctypes.c_size_t(len(secret)))
        function.restype = ctypes.c_bool if key else None
        if key:
            call = partial(call, b"".join(x.to_bytes(size, self.byte_order) for x in key))
        if call() is False:
            raise CheckError(f"{operation} of {self} refused a key of its own making.")
        pieces = (out.raw[i : i + size] for i in range(0, len(out), size))
        return Outcome(tuple(int.from_bytes(x, self.byte_order) for x in pieces), call)


def agreed_exchange(
    contestants: Sequence[SidhContestant], seed: int
) -> Mapping[Entrant, Mapping[str, Outcome]]:
    first, *others = contestants
    done: dict[Entrant, dict[str, Outcome]] = {c: c.exchange(seed) for c in contestants}
    for operation, wanted in done[first].items():
        if differing := [str(c) for c in others if done[c][operation].numbers != wanted.numbers]:
            raise CheckError(
                f"{operation} of {first} differs from that of {' and '.join(differing)}, "
                f"for p = {first.parameters.p:#x} and seed {seed}."
            )
    return done


def sidh_race(
    contestants: Sequence[SidhContestant], cases: int, seconds: float
) -> dict[str, Times]:
    """Compare `cases` exchanges, and time the last. The first contestant is a folder's library."""
    *_, done = (agreed_exchange(contestants, seed) for seed in range(cases))
    calls = {x: {c: done[c][x].again for c in done} for x in SIDH_OPERATIONS}
    each, together = summed_race(contestants[0].library, calls, seconds)
    return {**each, EXCHANGE: together}
