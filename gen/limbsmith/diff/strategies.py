"""Hypothesis strategies over the cases of `limbsmith diff`. Only limbsmith.testing imports this."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from hypothesis import strategies

from limbsmith.diff.cases.inputs import Inputs
from limbsmith.diff.encoding import Encoding
from limbsmith.diff.subject import Case, Function

Stored = tuple[bytes, ...]  # a case's operands

_CORNER_SHARE = 1 / 16
_MOST_PIECES = 16  # of an operand: Hypothesis limits the choices in one example
# A drawn seed cannot be simplified, but these can, one for each piece of an operand. Nearly all
# leave the piece as it is. The two that Hypothesis shrinks towards make it 0 and 1.
_FATES = strategies.sampled_from(range(256))


def stored_cases(function: Function, solved: bool) -> strategies.SearchStrategy[Stored]:
    """A failing case shrinks by losing every limb that the failure does not need."""

    def build(seed: int, *fates: Sequence[int]) -> Stored:
        operands = function.operands(_case(function, solved, seed))
        return tuple(map(_simplified, function.inputs, operands, fates))

    pieces = (min(_MOST_PIECES, len(x.positions)) for x in function.inputs)
    fates = (strategies.tuples(*[_FATES] * count) for count in pieces)
    return strategies.builds(build, strategies.integers(0, 2**64 - 1), *fates)


@lru_cache(maxsize=256)  # shrinking asks for one seed again and again
def _case(function: Function, solved: bool, seed: int) -> Case:
    inputs, random = Inputs(function, seed, 8 * function.result.word_bytes), Random(seed)
    if seed == 0:  # the simplest example, which Hypothesis always tries
        return function.cases(inputs.corners())[0]
    if random.random() < _CORNER_SHARE:
        return random.choice(function.cases(inputs.corners()))
    return inputs.solved(1) if solved and random.random() < 5 / 6 else inputs.patterned(1)


def _simplified(encoding: Encoding, stored: bytes, fates: Sequence[int]) -> bytes:
    count = len(encoding.positions)
    for index in range(count):
        if (fate := fates[index * len(fates) // count]) < 2:
            limbs = encoding.limbs(stored)
            limbs[index] = min(fate, abs(limbs[index]))
            if encoding.admits(simpler := encoding.from_limbs(limbs)):
                stored = simpler
    return stored
