"""Tidying of a finished routine, before registers are chosen."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from limbsmith.errors import InternalError
from limbsmith.ir.form import CALL, STORE
from limbsmith.ir.program import Pointer, Step, Value

_VECTOR_LIMB = 64  # bits


def drop_unused(steps: Sequence[Step]) -> list[Step]:
    """Remove each step whose results nothing reads."""
    needed: set[Value] = set()
    kept = []
    for step in reversed(steps):
        if step.claim:
            needed.update(
                x for _, x in step.claim.words if isinstance(x, Value) and x.constant is None
            )
        if not step.outputs or not needed.isdisjoint(step.outputs):
            for value in step.inputs:
                if value.constant is None:  # a constant is made afresh, and keeps no step alive
                    needed.add(value)
                if value.home and (base := value.home.root().base):
                    needed.add(base)  # the comb computes addresses
            kept.append(step)
    return kept[::-1]


def hoist_stores(steps: Sequence[Step], shared: Callable[[Pointer], Pointer]) -> list[Step]:
    """Move each store up to where its word is made, so that the word's register is freed.

    `shared` maps places that may be the same memory to one place. A store passes no call, no
    other store to its place, and no use of a word that lives there.
    """
    made: dict[Value, int] = {}
    touched: dict[Pointer, int] = {}
    stored: dict[Pointer, int] = {}
    first_use: dict[Value, int] = {}
    following: defaultdict[int, list[Step]] = defaultdict(list)
    last_call = 0

    def limbs(start: Pointer, bits: int) -> Sequence[Pointer]:
        first = shared(start)
        return [first.plus(i) for i in range(bits // _VECTOR_LIMB)] if bits else (first,)

    for index, step in enumerate(steps):
        position = index
        if step.form is STORE:
            assert step.destination is not None
            places, (word,) = limbs(step.destination, step.bits), step.inputs
            if word in made and word.constant is None:
                position = max(made[word], last_call, *(touched.get(x, 0) for x in places))
        elif step.form is CALL:
            last_call = index
        for value in step.inputs:
            if value.home and not (value.read_once and value in first_use):
                for home in limbs(value.home, value.bits):
                    if first_use.setdefault(value, index) <= stored.get(home, -1):
                        raise InternalError("a word is read from memory after it was overwritten")
                    touched[home] = index
        if step.form is STORE:
            for place in places:
                touched[place], stored[place] = position, index
        for value in step.outputs:
            made[value] = index
        following[position].append(step)
    return [step for index in range(len(steps)) for step in following.get(index, ())]
