"""Runs a routine of a prime field once on unknown inputs, following its hints."""

import re
from collections.abc import Sequence

from limbsmith.ir.contract import Contract, Parameter
from limbsmith.ir.form import HINT
from limbsmith.ir.hints import RESULTS
from limbsmith.ir.lemmas import LEMMA
from limbsmith.isa.base import Instruction, MachineIsa
from limbsmith.proof.failure import Unproved
from limbsmith.proof.goals import check_goals, result_of
from limbsmith.proof.ledger import Ledger
from limbsmith.proof.memory import Address, Opaque
from limbsmith.proof.polynomials import Poly
from limbsmith.proof.walker import Callees, Walker

_TAG = re.compile(rf"{RESULTS}\[(\d{{1,6}})\]")


class Machine(Walker[Poly]):
    def __init__(self, contract: Contract, isa: MachineIsa, p: int, callees: Callees) -> None:
        self.ledger = Ledger(isa.word_bits, p)
        self.ledger.arrays[RESULTS] = {}
        super().__init__(contract, isa, self.ledger.words, callees)
        self.inputs = dict(self.ledger.names)  # hints cannot rename what the contract speaks of

    def _argument(self, x: Parameter) -> Poly | Address:
        ledger = self.ledger
        if x.type == "bool":  # the ABI may leave anything above the bit
            (bit,) = ledger.introduce(x.name, 1, 1)
            return ledger.words.with_low_bit(bit)
        for part, name in self.contract.read_parts(x):
            assert x.requires
            number = ledger.numbers.define((x.requires.least, x.requires.below - 1))
            words = ledger.introduce_number(name, x.limbs - x.unread, number)
            start = self._part(Address(x.name, 0), x, part)
            self.cells.contents |= {
                start.plus(i * self.isa.word_bytes): y for i, y in enumerate(words)
            }
        return Address(x.name, 0)

    def _part(self, start: Address, x: Parameter, part: int) -> Address:
        return start.plus(part * x.limbs * self.isa.word_bytes)

    def _constant(self, x: Poly) -> int | None:
        return x.constant()

    def run(self, instruction: Instruction, line: int) -> None:
        self.ledger.words.line = line
        if instruction.form is not HINT:
            super().run(instruction, line)
        elif not instruction.label.startswith(LEMMA):
            self.ledger.follow(instruction.label)

    def _step(self, instruction: Instruction) -> Sequence[Poly | Address | Opaque]:
        results = super()._step(instruction)
        for tag, result in zip(instruction.tags.split(","), results, strict=False):
            if tag and (match := _TAG.fullmatch(tag.strip())) and isinstance(result, Poly):
                self.ledger.arrays[RESULTS][int(match[1])] = result
        return results

    def _check_goals(self) -> None:
        outputs = {output.name for output in self.contract.outputs}
        results = {
            name: self._number_at(self._part(Address(x.name, 0), x, i), x.limbs, final=True)
            for x in self.contract.parameters
            for i, name in enumerate(x.names)
            if name in outputs
        }
        returned = self._word(self._read(self.isa.result)) if self.contract.verdict else None
        check_goals(self.ledger, self.contract, self.inputs, results, returned)

    def _apply(self, callee: Contract, places: Sequence[Address], call: Instruction) -> None:
        first = callee.parameters[0]
        inputs = {
            name: self._operand(x, name, self._part(place, x, part))
            for x, place in zip(callee.parameters, places, strict=True)
            for part, name in callee.read_parts(x)
        }
        tag = call.tags if call.tags != RESULTS else ""
        for output in callee.outputs:
            start = self._part(places[0], first, first.names.index(output.name))
            self._store_words(start, result_of(self.ledger, output, first.limbs, inputs, tag))

    def _operand(self, x: Parameter, name: str, start: Address) -> Poly:
        """Return the number that a callee is given. Only a range with negatives lets it wrap."""
        assert x.requires
        ledger, limbs, signed = self.ledger, x.limbs - x.unread, x.requires.least < 0
        words = self._number_at(start, limbs)
        number = ledger.held(words, limbs * self.isa.word_bits) if signed else ledger.number(words)
        least, most = ledger.numbers.box(number)
        if most >= x.requires.below:
            raise Unproved(f"{name} < {x.requires.text} is not shown for this call")
        if signed and least < x.requires.least:
            raise Unproved(f"the lower bound of {name} is not shown for this call")
        return number

    def _number_at(self, start: Address, limbs: int, final: bool = False) -> Poly:
        return self.ledger.joined(self._words_at(start, limbs, final))
