"""Tidying of a finished routine, before registers are chosen."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from limbsmith.errors import InternalError
from limbsmith.ir.form import CALL, STORE
from limbsmith.ir.program import Pointer, Step, Value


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
            # A constant can be made afresh, so reading one keeps no step alive.
            needed.update([value for value in step.inputs if value.constant is None])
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
    for index, step in enumerate(steps):
        position = index
        if step.form is STORE:
            assert step.destination is not None
            place, (word,) = shared(step.destination), step.inputs
            if word in made and word.constant is None:
                position = max(made[word], touched.get(place, 0), last_call)
        elif step.form is CALL:
            last_call = index
        for value in step.inputs:
            if value.home and not (value.read_once and value in first_use):
                home = shared(value.home)
                if first_use.setdefault(value, index) <= stored.get(home, -1):
                    raise InternalError("a word is read from memory after it was overwritten")
                touched[home] = index
        if step.form is STORE:
            touched[place], stored[place] = position, index
        for value in step.outputs:
            made[value] = index
        following[position].append(step)
    return [step for index in range(len(steps)) for step in following.get(index, ())]
