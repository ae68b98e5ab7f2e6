"""Runs a routine once on unknown inputs, checking addresses, calls and the ABI on the way."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from limbsmith.ir.contract import Contract, Parameter
from limbsmith.ir.form import HINT, NOTE, copies
from limbsmith.ir.hints import RESULTS
from limbsmith.ir.lemmas import LEMMA
from limbsmith.isa import meanings
from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place, Pooled
from limbsmith.proof.failure import Unproved
from limbsmith.proof.goals import check_goals, result_of
from limbsmith.proof.ledger import Ledger
from limbsmith.proof.memory import STACK, Address, Cells, Content, Opaque
from limbsmith.proof.polynomials import Poly

_TAG = re.compile(rf"{RESULTS}\[(\d{{1,6}})\]")
_LOST = Opaque("a flag or register whose value is not defined")


class Summary(NamedTuple):
    """All that a caller may assume of a proved routine."""

    contract: Contract
    overwrites: frozenset[str]


class Machine:
    def __init__(
        self, contract: Contract, isa: MachineIsa, p: int, callees: Mapping[str, Summary]
    ) -> None:
        self.contract, self.isa, self.callees = contract, isa, callees
        self.ledger = Ledger(isa.word_bits, p)
        self.cells = Cells(contract, isa.word_bytes)
        self.registers: dict[str, Content] = {isa.stack_pointer: Address(STACK, 0)}
        self.returned = False
        self.ledger.arrays[RESULTS] = {}
        for x, register in zip(contract.parameters, isa.arguments, strict=False):
            self.registers[register] = self._argument(x)
        self.inputs = dict(self.ledger.names)  # hints cannot rename what the contract speaks of

    def _argument(self, x: Parameter) -> Content:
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

    def run(self, instruction: Instruction, line: int) -> None:
        form, self.ledger.words.line = instruction.form, line
        if form is HINT:
            if not instruction.label.startswith(LEMMA):
                self.ledger.follow(instruction.label)
        elif form.timing == "none":
            if form is not NOTE and not self.returned:
                raise Unproved("the constants here would be run as code")
        elif self.returned:
            raise Unproved("this comes after the return")
        elif form is self.isa.call:
            self._call(instruction)
        elif form.timing == "jump":
            if form is not self.isa.pool_island:
                self._return(*(self._read(name) for name in self.isa.link))
        else:
            self._step(instruction)

    def finish(self, public: bool) -> Summary:
        if not self.returned:
            raise Unproved("the routine does not return")
        changed = {name for name, x in self.registers.items() if x != _on_entry(name)}
        changed.discard(self.isa.stack_pointer)
        if lost := [
            x for x in self.isa.saved if public and x in changed and x not in self.isa.link
        ]:
            raise Unproved(f"{lost[0]} is not restored")
        outputs = {output.name for output in self.contract.outputs}
        results = {
            name: self._number_at(self._part(Address(x.name, 0), x, i), x.limbs, final=True)
            for x in self.contract.parameters
            for i, name in enumerate(x.names)
            if name in outputs
        }
        returned = self._word(self._read(self.isa.result)) if self.contract.verdict else None
        check_goals(self.ledger, self.contract, self.inputs, results, returned)
        return Summary(self.contract, frozenset(changed - {"pc"}))

    # Instructions

    def _step(self, instruction: Instruction) -> None:
        form, words = instruction.form, self.ledger.words
        results = inputs = [self._read(place) for place in instruction.inputs]
        if form.meaning is not copies:
            moved = self._moved_pointer(instruction, inputs)
            results = [moved] if moved else list(form.meaning(words, *map(self._word, inputs)))
        destinations = [self._address(x) if type(x) is Memory else x for x in instruction.outputs]
        if form.writeback:
            base = instruction.addresses()[0].base
            distance = form.writeback * len(results) * self.isa.word_bytes
            self._write(base, self._address(Memory(base, distance)))
        for name in form.clobbers:
            self.registers[name] = _LOST
        for destination, result in zip(destinations, results, strict=True):
            if isinstance(destination, Address):
                self.cells.store(destination, result)
            else:
                self._write(str(destination), result)
        for tag, result in zip(instruction.tags.split(","), results, strict=False):
            if tag and (match := _TAG.fullmatch(tag.strip())) and isinstance(result, Poly):
                self.ledger.arrays[RESULTS][int(match[1])] = result
        if "pc" in destinations:
            self._return(self.registers["pc"])

    def _moved_pointer(self, instruction: Instruction, inputs: list[Content]) -> Address | None:
        """A pointer may only have a constant added or subtracted, by a form with no carry out."""
        meaning = instruction.form.meaning
        if meaning is not meanings.add_low and meaning is not meanings.subtract_low:
            return None
        adds, span = meaning is meanings.add_low, 1 << 8 * self.isa.word_bytes
        for pointer, other in (inputs, inputs[::-1])[: 1 + adds]:
            if isinstance(pointer, Address) and isinstance(other, Poly):
                distance = other.constant()
                if distance is None:
                    raise Unproved("an address depends on the data")
                signed = (distance + span // 2) % span - span // 2
                return pointer.plus(signed if adds else -signed)
        return None

    def _return(self, *destination: Content) -> None:
        if list(destination) != [_on_entry(name) for name in self.isa.link]:
            raise Unproved("this does not return to the caller")
        if self.cells.stack_pointer:
            raise Unproved("the stack pointer is not restored")
        self.returned = True

    def _call(self, instruction: Instruction) -> None:
        if instruction.label not in self.callees:
            raise Unproved(f"{instruction.label} is not a private routine that was proved before")
        callee, overwrites = self.callees[instruction.label]
        ledger, first = self.ledger, callee.parameters[0]
        places = [self._address(Memory(x, 0)) for x in self.isa.arguments[: len(callee.parameters)]]
        inputs = {}
        for x, place in zip(callee.parameters, places, strict=True):
            if x is not first:
                self._check_apart(callee, x, place, places[0])
            for part, name in callee.read_parts(x):
                inputs[name] = self._operand(x, name, self._part(place, x, part))
        tag = instruction.tags if instruction.tags != RESULTS else ""
        for output in callee.outputs:
            start = self._part(places[0], first, first.names.index(output.name))
            for i, word in enumerate(result_of(ledger, output, first.limbs, inputs, tag)):
                self.cells.store(start.plus(i * self.isa.word_bytes), word)
        # A linker may route the call through code of its own, which keeps only the saved registers.
        unsaved = self.registers.keys() - {*self.isa.saved, self.isa.stack_pointer}
        self.registers |= dict.fromkeys((*overwrites, *unsaved, *self.isa.link), _LOST)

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

    def _check_apart(self, callee: Contract, x: Parameter, place: Address, result: Address) -> None:
        """Twins start at one address or lie apart, so offsets in them compare as in one region."""
        if place.region != result.region and place.region not in self.cells.twins.get(
            result.region, ()
        ):
            return
        word, first = self.isa.word_bytes, callee.parameters[0]
        distance = place.offset - result.offset
        if -x.parts * x.limbs * word < distance < first.parts * first.limbs * word and (
            distance or not callee.may_alias(first, x)
        ):
            raise Unproved(f"{first.name} and {x.name} of this call may overlap")

    # Places

    def _read(self, place: Place) -> Content:
        if isinstance(place, str):
            return self.registers.get(place) or _on_entry(place)
        if isinstance(place, Memory):
            return self.cells.load(self._address(place))
        return Poly.of(place.value if isinstance(place, Pooled) else place)

    def _write(self, register: str, content: Content) -> None:
        if register == self.isa.stack_pointer:
            self.cells.move_stack_pointer(content)
        self.registers[register] = content

    def _address(self, place: Memory) -> Address:
        base = self._read(place.base)
        if not isinstance(base, Address):
            raise Unproved(f"{place.base} does not hold a fixed address")
        return base.plus(place.offset)

    def _word(self, content: Content) -> Poly:
        if not isinstance(content, Poly):
            what = content.what if isinstance(content, Opaque) else "an address"
            raise Unproved(f"{what} is used as a number")
        return content

    def _number_at(self, start: Address, limbs: int, final: bool = False) -> Poly:
        """A `final` value is the last one stored, which is what an alias would hold as well."""
        words = []
        for i in range(limbs):
            place = start.plus(i * self.isa.word_bytes)
            if final and place not in self.cells.contents:
                raise Unproved(f"{start.region}[{i}] is never written")
            words.append(
                self._word(self.cells.contents[place] if final else self.cells.load(place))
            )
        return self.ledger.joined(words)


def _on_entry(register: str) -> Opaque:
    return Opaque(f"what {register} held on entry")
