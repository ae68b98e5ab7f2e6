"""The CSIDH action, and the validation of its keys."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from limbsmith.maths.isogeny.reference import csidh_action, is_csidh_curve
from limbsmith.verify.curve.effort import LONGEST_ESSENTIAL_RUN
from limbsmith.verify.isogeny.coordinates import Coordinates
from limbsmith.verify.judges import differs, first_fault, returns
from limbsmith.verify.operation import Buffer, Operation, Tier, Values, byte_string

_USUAL_BOUND = 5  # of an exponent, as in CSIDH-512
_MOST_BITS_FOR_EXTREMES = 64  # the exponents -128 and 127 take hundreds of rounds
_LARGEST_FOR_EXTREMES = 1000  # of the first and last ell: a step's time is linear in it

_Secret = Callable[[Random], Sequence[int]]


def _cost(products: int) -> tuple[int, Tier]:
    return products, "loop" if products < 5000 else "power"


class Action:
    def __init__(self, coordinates: Coordinates) -> None:
        self._xz, self._storage, self._p = coordinates, coordinates.storage, coordinates.p
        self._ells, size = coordinates.parameters.ells, coordinates.storage.field.bytes
        self._e = Buffer("e", 1, 256, count=len(self._ells), shrinks=False)
        self._key = replace(byte_string("pk", size), alias_class="key", shrinks=False)
        self._r = replace(self._key, name="r", below=None, written=True)
        self._multiplication = 12 * self._p.bit_length()  # its products, by a number like p
        self._validation = self._multiplication * (2 + len(self._ells).bit_length() // 2)

    def usual(self) -> list[Operation]:
        return [self._validator(), *self._of_all_primes(_USUAL_BOUND)]

    def operations(self) -> Iterator[Operation]:
        count = len(self._ells)

        def steps(first: int, last: int, _: Random) -> list[int]:
            return [first, *[0] * (count - 2), last][-count:]

        def two_steps(random: Random) -> list[int]:
            return random.sample([1, -1, *[0] * (count - 2)], count)

        yield self._validator()
        secrets: list[_Secret] = [two_steps, *(partial(steps, *x) for x in ((0, 0), (-2, 1)))]
        for short in self._actions(secrets, self._products(2, 2), self._bad_keys()):
            yield replace(short, essential=short.work <= LONGEST_ESSENTIAL_RUN)
        yield from self._of_all_primes(1)
        steps_are_quick = max(self._ells[0], self._ells[-1]) <= _LARGEST_FOR_EXTREMES
        if steps_are_quick and self._p.bit_length() <= _MOST_BITS_FOR_EXTREMES:
            yield from self._actions([partial(steps, 127, -128)], self._products(2, 128))

    def _of_all_primes(self, bound: int) -> Iterator[Operation]:
        def secret(random: Random) -> list[int]:
            return [random.randint(-bound, bound) for _ in self._ells]

        return self._actions([secret], self._products(len(self._ells), bound))

    def _products(self, primes: int, bound: int) -> int:
        rounds = self._multiplication * (2 * bound + 2) * (1 + primes // 16)
        return rounds + 4 * bound * sum(sorted(self._ells)[-primes:])

    def _valid_key(self) -> int:
        return self._xz.supersingular.a2.pair[0]

    def _bad_keys(self) -> list[Callable[[Random], int]]:
        """A = 6 is supersingular, but has three points of order 2 if p = 7 mod 8."""
        p, largest = self._p, (1 << 8 * self._key.size) - 1
        fixed = [partial(lambda a, _: a, a) for a in (2, p - 2, p, largest, 6, 1)]
        return [
            lambda random: random.randrange(p),
            lambda _: min(self._valid_key() + p, largest),
            *fixed,
        ]

    def _validator(self) -> Operation:
        def case(key: Callable[[Random], int], random: Random) -> Values:
            return {"pk": key(random)}

        keys = [lambda _: self._valid_key(), *self._bad_keys()]
        keys += [lambda _: 0, lambda _: -self._valid_key() % self._p, *[keys[1]] * 6]
        judge = returns(lambda v: is_csidh_curve(self._p, v["pk"]))
        cases = [partial(case, x) for x in keys]
        return self._storage.redrawn(
            "csidh_validate_vartime", (self._key,), judge, cases, *_cost(self._validation)
        )

    def _actions(
        self,
        secrets: Sequence[_Secret],
        products: int,
        keys: Sequence[Callable[[Random], int]] = (),
    ) -> Iterator[Operation]:
        def case(secret: _Secret, key: Callable[[Random], int], random: Random) -> Values:
            e = int.from_bytes(bytes(x % 256 for x in secret(random)), "little")
            return {"e": e, "pk": key(random)}

        def is_valid(v: Values) -> bool:
            return is_csidh_curve(self._p, v.get("pk", 0))

        def judge(inputs: Values, outputs: Values) -> str | None:
            e = tuple((x ^ 128) - 128 for x in self._e.numbers(inputs["e"]))
            start = inputs.get("pk", 0)
            wanted = csidh_action(self._p, self._ells, start, e) if is_valid(inputs) else 0
            return differs("r", [outputs["r"]], [wanted])

        cases = [partial(case, x, lambda _: self._valid_key()) for x in secrets]
        yield self._storage.redrawn(
            "csidh_public_vartime", (self._r, self._e), judge, list(cases), *_cost(products)
        )
        cases[1:1] = [partial(case, secrets[0], key) for key in keys]
        operands, both = (self._r, self._e, self._key), first_fault(returns(is_valid), judge)
        yield self._storage.redrawn(
            "csidh_action_vartime", operands, both, cases, *_cost(products + self._validation)
        )
