"""The hardened functions of any family: each gives what its plain twin does, or refuses."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.judges import first_fault, returns
from limbsmith.verify.operation import Buffer, Judge, Operation, Values
from limbsmith.verify.random_callback import RANDOM_OPERANDS, contexts

_Cases = Callable[[Random], Iterator[Values]]


def _with_context(cases: _Cases, works: bool) -> _Cases:
    def extended(random: Random) -> Iterator[Values]:
        for case, context in zip(cases(random), contexts(random, works), strict=False):
            yield {**case, "context": context}

    return extended


def _is_zeroed(plain: Operation) -> Judge:
    output = plain.operands[0].name
    return lambda _, outputs: f"it refuses, but leaves {output} set" if outputs[output] else None


class Twin:
    """`work` is that of the hardened function, whose ladder is as long for any scalar."""

    def __init__(self, plain: Operation, work: int) -> None:
        self._plain = plain
        self._refusal = first_fault(returns(lambda _: False), _is_zeroed(plain))
        accepts = first_fault(returns(lambda _: True), plain.judge)
        self.accepting = replace(
            plain,
            name=f"{plain.name}_hardened",
            operands=(*plain.operands, *RANDOM_OPERANDS),
            cases=_with_context(plain.cases, works=True),
            judge=plain.judge if plain.may_refuse else accepts,
            work=work,
            wipes=True,
            public_inputs=tuple(x for x in plain.inputs if x == "peer"),
        )

    def _refusing(self, cases: _Cases, count: int) -> Operation:
        """Nothing is shrunk, since smaller operands might be valid."""
        operands = tuple(
            replace(x, shrinks=False) if isinstance(x, Buffer) else x
            for x in self.accepting.operands
        )
        return replace(
            self.accepting,
            operands=operands,
            cases=cases,
            judge=self._refusal,
            corners=count,
            essential=False,
        )

    def without_randomness(self) -> Operation:
        return self._refusing(_with_context(self._plain.cases, works=False), 2)

    def spoiled(self, changes: Sequence[Values]) -> Operation:
        """Each change replaces an operand of a usual case by one that must be refused."""

        def cases(random: Random) -> Iterator[Values]:
            usual = next(self._plain.cases(random))
            return ({**usual, **x} for x in itertools.cycle(changes))

        return self._refusing(_with_context(cases, works=True), len(changes))


def twin_operations(twins: Iterable[Twin]) -> Iterator[Operation]:
    for twin in twins:
        yield twin.accepting
        yield twin.without_randomness()


def ladder_work(storage: Storage, order: int, products: int) -> int:
    """For so many products in Fp at each bit of the order."""
    return storage.work(products * order.bit_length() + 2 * storage.inversion + 300)


def unfit_rows(
    storage: Storage, members: int, is_valid: Callable[[int], bool], random: Random
) -> list[int]:
    """Return two stored objects that are not valid: a uniform one, and one that ends in zeros."""
    rows = []
    for zeros in (0, members // 3):
        drawn = (storage.uniform(random, members - zeros) for _ in itertools.count())
        rows.append(next(itertools.filterfalse(is_valid, map(storage.pack, drawn))))
    return rows
