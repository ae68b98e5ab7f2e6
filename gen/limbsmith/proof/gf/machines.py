"""The two runs of a kernel of GF(p^m): for its structure alone, and for the values of one lane."""

from collections.abc import Sequence

from limbsmith.ir.contract import Contract, Parameter
from limbsmith.ir.form import Form
from limbsmith.ir.gf_contracts import PolynomialOutput
from limbsmith.isa.base import Instruction, MachineIsa
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.proof.gf.bits import BitForms, Bits
from limbsmith.proof.gf.goals import check_output, coefficients, value_of, within
from limbsmith.proof.gf.products import Row
from limbsmith.proof.memory import Address
from limbsmith.proof.walker import Callees, Walker


class Outline(Walker[Bits]):
    """The operands are wholly unknown. Only constants are followed, since they move pointers."""

    def __init__(self, contract: Contract, isa: MachineIsa, callees: Callees) -> None:
        self.forms = BitForms(isa.word_bits)
        self._anything = self.forms.anything(isa.word_bits)
        super().__init__(contract, isa, self.forms, callees)

    def _argument(self, x: Parameter) -> Address:
        start = Address(x.name, 0)
        for i, word in enumerate(self._given(x) if x.requires else ()):
            self.cells.contents[start.plus(i * self.isa.word_bytes)] = word
        return start

    def _given(self, x: Parameter) -> list[Bits]:
        return [self._anything] * x.limbs

    def _constant(self, x: Bits) -> int | None:
        return x.constant()

    def _compute(self, form: Form, inputs: Sequence[Bits]) -> Sequence[Bits]:
        if not any(x.unknown for x in inputs):
            return super()._compute(form, inputs)
        return [self.forms.anything(self._width(x.bits, x.flag)) for x in form.outputs]

    def _width(self, bits: int, flag: str) -> int:
        return 1 if flag else bits or self.isa.word_bits

    def _apply(self, callee: Contract, places: Sequence[Address], call: Instruction) -> None:
        for x, place in zip(callee.parameters[1:], places[1:], strict=True):
            self._words_at(place, x.limbs)
        self._store_words(places[0], [self._anything] * callee.parameters[0].limbs)

    def _check_goals(self) -> None:
        self._result()

    def _result(self) -> list[Bits]:
        first = self.contract.parameters[0]
        return self._words_at(Address(first.name, 0), first.limbs, final=True)


class Lane(Outline):
    """The bits of one lane are variables. Those of the others stay unknown, so none can mix in."""

    def __init__(
        self, contract: Contract, isa: MachineIsa, callees: Callees, field: GaloisField, lane: int
    ) -> None:
        self._field, self._lane = field, lane
        self._inputs: dict[str, Row] = {}
        super().__init__(contract, isa, callees)

    def _given(self, x: Parameter) -> list[Bits]:
        assert x.requires
        self._inputs[x.name] = self.forms.products.inputs(coefficients(x.requires))
        return self._laid_out(self._inputs[x.name], x.limbs)

    def _compute(self, form: Form, inputs: Sequence[Bits]) -> Sequence[Bits]:
        """A borrow that is unknown comes with an unknown sign, which no register has."""
        return [
            self.forms.split(x, self._width(out.bits, out.flag))[0] if x.signed else x
            for x, out in zip(form.meaning(self.forms, *inputs), form.outputs, strict=True)
        ]

    def _apply(self, callee: Contract, places: Sequence[Address], call: Instruction) -> None:
        products, inputs = self.forms.products, {}
        for x, place in zip(callee.parameters[1:], places[1:], strict=True):
            assert x.requires
            operand = self._polynomial(self._words_at(place, x.limbs))
            inputs[x.name] = within(products, operand, x.requires, f"this call's {x.name}")
        result = value_of(products, _output(callee), inputs, self._field.terms)
        self._store_words(places[0], self._laid_out(result, callee.parameters[0].limbs))

    def _check_goals(self) -> None:
        products, output = self.forms.products, _output(self.contract)
        result = within(products, self._polynomial(self._result()), output.ensures, output.name)
        check_output(products, output, self._inputs, self._field.terms, result)

    def _own_limbs(self, limbs: int) -> list[int]:
        field = self._field
        run = field.lane_bits // field.word_bits
        return [i for i in range(limbs) if i // run % field.lanes == self._lane]

    def _laid_out(self, row: Row, limbs: int) -> list[Bits]:
        words, bits = [self._anything] * limbs, self.isa.word_bits
        for i, limb in enumerate(self._own_limbs(limbs)):
            words[limb] = Bits(self.forms, row[bits * i : bits * (i + 1)])
        return words

    def _polynomial(self, words: Sequence[Bits]) -> Bits:
        own = self._own_limbs(len(words))
        return self.forms.gather(*((words[i], 0, self.isa.word_bits) for i in own))


def _output(contract: Contract) -> PolynomialOutput:
    (output,) = contract.outputs
    assert isinstance(output, PolynomialOutput)
    return output
