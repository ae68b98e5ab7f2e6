"""The last step of a proof: what a routine leaves must be what its contract says."""

from collections.abc import Mapping
from math import gcd

from limbsmith.ir.contract import Contract, Output, SumOfProducts, Verdict
from limbsmith.ir.lemmas import formula_of
from limbsmith.proof.failure import Unproved
from limbsmith.proof.ledger import Ledger
from limbsmith.proof.numbers import Ratio
from limbsmith.proof.polynomials import Poly, cases

_MOST_BITS = 4


def value_of(ledger: Ledger, value: SumOfProducts, inputs: Mapping[str, Poly]) -> Poly:
    return ledger.evaluate(formula_of(value), inputs.__getitem__)


def result_of(
    ledger: Ledger, output: Output, limbs: int, inputs: Mapping[str, Poly], name: str
) -> list[Poly]:
    """Return new words for what a call leaves. Hints can speak only of one that has a `name`."""
    numbers, value = ledger.numbers, value_of(ledger, output.value, inputs)
    most = output.ensures.below - 1
    if output.wraps:
        return ledger.introduce_number(name, limbs, numbers.define_exactly(value))
    if output.modulus:  # scale * result = value + k * modulus, for an unknown k
        reach = output.scale * output.ensures.below + max(map(abs, numbers.box(value)))
        multiples = (0, output.multiples - 1) if output.multiples else (-reach, reach)
        value += numbers.define(multiples) * output.modulus
    if not name:
        number = numbers.define_plainly((0, most), Ratio(value, output.scale))
        return ledger.introduce_number(name, limbs, number)
    return ledger.introduce(name, limbs, most, Ratio(value, output.scale))


def check_goals(
    ledger: Ledger,
    contract: Contract,
    inputs: Mapping[str, Poly],
    results: Mapping[str, Poly],
    returned: Poly | None,
) -> None:
    for output in contract.outputs:
        value = value_of(ledger, output.value, inputs)
        (limbs,) = (x.limbs for x in contract.parameters if output.name in x.names)
        try:
            if output.wraps:
                _check_wrapped(ledger, value, results[output.name], limbs)
                continue
            result = _check_equation(ledger, output, value, results[output.name])
        except Unproved as failure:
            raise Unproved(f"`{contract.summary}` is not shown", failure.suspect) from None
        if ledger.numbers.box(result)[1] >= output.ensures.below:
            raise Unproved(f"{output.name} < {output.ensures.text} is not shown")
    if contract.verdict and returned:
        value = value_of(ledger, contract.verdict.value, inputs)
        if not _decides(ledger, contract.verdict, value, returned):
            raise Unproved(f"the result is not shown to be {contract.summary}")


def _check_wrapped(ledger: Ledger, value: Poly, words: Poly, limbs: int) -> None:
    """There is no range to show: each caller bounds `value` from its own operands."""
    held = ledger.held(words, limbs * ledger.words.word_bits)
    if ledger.numbers.expanded(held - value).top.terms:
        raise Unproved("the equation")


def _check_equation(ledger: Ledger, output: Output, value: Poly, words: Poly) -> Poly:
    """Return the result as a number. A short routine needs no hint to name it."""
    modulus, result = output.modulus, ledger.find(words)
    if result is None:
        if modulus and not output.multiples:
            difference = ledger.words.residue(words * output.scale - ledger.spelled(value))
            if difference.content() % modulus == 0:
                return ledger.number(words)
        return ledger.establish(words, value, output.scale)

    if modulus == ledger.p and not output.multiples:
        if ledger.residues.of(result * output.scale - value).terms:
            raise Unproved("the equation")
        return result
    top, bottom = ledger.numbers.expanded(result * output.scale - value)
    if not top.terms:
        return result
    if not modulus or top.content() % modulus or gcd(bottom, modulus) > 1:
        raise Unproved("the equation")
    least, most = ledger.numbers.box(top)
    if output.multiples and not (least >= 0 and most < output.multiples * modulus * bottom):
        raise Unproved("the size of the multiple")
    return result


def _decides(ledger: Ledger, verdict: Verdict, value: Poly, returned: Poly) -> bool:
    """Go through the cases of the borrows on which the returned word depends."""
    returned = ledger.words.residue(returned)
    bits = returned.atoms()
    if len(bits) > _MOST_BITS or not all(map(ledger.words.is_bit, bits)):
        return False
    spelt = ledger.spelling.items()
    borrows = {x: ledger.words.residue(words) for x, words in spelt if ledger.numbers.is_bit(x)}
    for case in cases(bits):
        named = {
            number: known
            for number, words in borrows.items()
            if (known := words.given(case).constant()) is not None
        }
        least, most = ledger.numbers.within(value, named)
        if verdict.when == "zero":
            surely, surely_not = least == most == 0, least > 0 or most < 0
        else:
            surely, surely_not = most < 0, least >= 0
        answer = returned.given(case).constant()
        if least <= most and not ((answer == 1 and surely) or (answer == 0 and surely_not)):
            return False
    return True
