"""Turns a routine's claims into comments, from which a prover can rebuild and check them.

    adcs r4, r5  /* w[7], _ */                           names the instruction's results
    /* let m1 = w[2:4] */                                names a number by its words
    /* let t2 = w[4:8]; 2^64*t2 = t1 + m1*p */           and says what it equals
    /* let d3 = w[8:16] mod 2^512; d3 = z1 - z2 */       a number of any sign, which words wrap

A word is an instruction's result, a limb of a parameter or of a call's result, or a constant.
Hints never mention a register, so they put no constraint on the allocator.
"""

from collections.abc import Iterator, Sequence

from limbsmith.ir.form import HINT
from limbsmith.ir.formula import Formula
from limbsmith.ir.program import Claim, Limb, Step, Value

RESULTS = "w"  # the array of the instructions' named results


def with_hint_text(steps: Sequence[Step], word_bits: int, p: int) -> Iterator[Step]:
    numbers: dict[Value, int] = {}
    for step in steps:
        for _, word in step.claim.words if step.claim else ():
            if isinstance(word, Value) and word.constant is None:
                numbers.setdefault(word, len(numbers))
    for step in steps:
        if step.claim:
            yield Step(HINT, (), label=_text(step.claim, numbers, word_bits, p))
        elif any(value in numbers for value in step.outputs):
            names = (f"{RESULTS}[{numbers[x]}]" if x in numbers else "_" for x in step.outputs)
            yield step._replace(tags=", ".join(names).removesuffix(", _").removesuffix(", _"))
        else:
            yield step


def _text(claim: Claim, numbers: dict[Value, int], word_bits: int, p: int) -> str:
    constant = claim.constant
    runs: list[tuple[int, str, int, int]] = []  # weight, array, start, stop
    for weight, word in claim.words:
        if isinstance(word, Value) and word.constant is not None:
            constant += weight * word.constant
            continue
        array, index = Limb(RESULTS, numbers[word]) if isinstance(word, Value) else word
        if runs:
            first, name, start, stop = runs[-1]
            if (name, stop, first << word_bits * (stop - start)) == (array, index, weight):
                runs[-1] = first, name, start, stop + 1
                continue
        runs.append((weight, array, index, index + 1))
    slices = (
        ((f"{array}[{start}{f':{stop}' if stop > start + 1 else ''}]",), weight)
        for weight, array, start, stop in runs
    )
    text = f"let {claim.name} = {Formula.total([((), constant), *slices]).text()}"
    text += f" mod 2^{claim.wrap_bits}" * bool(claim.wrap_bits)
    if claim.value is None:
        return text
    return f"{text}; {(Formula.of(claim.name) * claim.scale).text()} = {claim.value.text(p)}"
