"""Runs a routine once, checking addresses, calls and the ABI. The values are a subclass's."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from limbsmith.ir.contract import Contract, Parameter
from limbsmith.ir.form import HINT, NOTE, Alu, Form, V, copies
from limbsmith.isa import meanings
from limbsmith.isa.base import Instruction, MachineIsa, Memory
from limbsmith.isa.x86_vectors import ZERO_UPPER
from limbsmith.proof.failure import Unproved
from limbsmith.proof.memory import ALIGNMENT, STACK, Address, Opaque
from limbsmith.proof.mode import ModeState
from limbsmith.proof.places import Places, on_entry

_LOST = Opaque("a flag or register whose value is not defined")
_MOST_STEPS_IN_PLACE, _MOST_DEPTH = 1 << 22, 16  # calls within calls could reach any


class Line(NamedTuple):
    number: int
    instruction: Instruction


class Summary(NamedTuple):
    """All that a caller may assume of a proved routine."""

    contract: Contract
    overwrites: frozenset[str]
    aligned: frozenset[str] = frozenset()  # the parameters, and the stack, that it needs aligned


# What stands for a private routine at a call: its summary or, where it has none, its text.
Callees = Mapping[str, Summary | Sequence[Line]]


class Walker(Places[V], ABC):
    def __init__(self, contract: Contract, isa: MachineIsa, alu: Alu[V], callees: Callees) -> None:
        super().__init__(contract, isa, alu)
        self.contract, self.callees = contract, callees
        self.returned = False
        self._mode = isa.mode and ModeState(isa.mode)
        # Of the routine that is running: its stack pointer on entry, and where it must return to.
        self._entry = Address(STACK, 0), [on_entry(name) for name in isa.link]
        self._steps_in_place = self._depth = 0
        for x, register in zip(contract.parameters, isa.arguments, strict=False):
            self.registers[register] = self._argument(x)

    @abstractmethod
    def _argument(self, x: Parameter) -> V | Address:
        """Fill the parameter's memory, and return what its register holds."""

    @abstractmethod
    def _constant(self, x: V) -> int | None: ...

    @abstractmethod
    def _apply(self, callee: Contract, places: Sequence[Address], call: Instruction) -> None:
        """Show what the contract requires of these operands, and store what it ensures."""

    @abstractmethod
    def _check_goals(self) -> None: ...

    def run(self, instruction: Instruction, line: int) -> None:
        form = instruction.form
        if form.timing == "none":
            if form not in (NOTE, HINT) and not self.returned:
                raise Unproved("the constants here would be run as code")
        elif self.returned:
            raise Unproved("this comes after the return")
        elif self._mode and self._follows_mode(self._mode, instruction):
            pass
        elif form is self.isa.call:
            self._call(instruction)
        elif form.timing == "jump":
            if form is not self.isa.pool_island:
                self._return(*(self._read(name) for name in self.isa.link))
        elif form is ZERO_UPPER and self.isa.vectors:
            self.registers |= dict.fromkeys(self.isa.vectors.registers, _LOST)
        elif self._rounds_stack(instruction):
            self.registers[self.isa.stack_pointer] = self.cells.round_stack_pointer()
            self.registers |= dict.fromkeys(form.clobbers, _LOST)
        else:
            self._step(instruction)

    def finish(self, public: bool) -> Summary:
        if not self.returned:
            raise Unproved("the routine does not return")
        changed = {name for name, x in self.registers.items() if x != on_entry(name)}
        changed.discard(self.isa.stack_pointer)
        if lost := [
            x for x in self.isa.saved if public and x in changed and x not in self.isa.link
        ]:
            raise Unproved(f"{lost[0]} is not restored")
        self._check_goals()
        return Summary(self.contract, frozenset(changed - {"pc"}), frozenset(self._aligned))

    # Instructions

    def _follows_mode(self, state: ModeState, instruction: Instruction) -> bool:
        """Return whether the instruction does nothing but read or write the mode's register."""
        form, mode = instruction.form, state.mode
        state.check(form)
        if form is mode.read:
            self._write(str(instruction.outputs[0]), state.value)
        elif form is mode.write:
            state.write(self._read(instruction.inputs[0]))
        return form in (mode.read, mode.write)

    def _step(self, instruction: Instruction) -> Sequence[V | Address | Opaque]:
        """Return the results."""
        form = instruction.form
        if form.bits:
            inputs = list(map(self._read_vector, instruction.inputs, form.inputs))
        else:
            inputs = list(map(self._read, instruction.inputs))
        results = inputs
        if form.meaning is not copies:
            moved = self._moved_pointer(instruction, inputs)
            results = [moved] if moved else list(self._compute(form, list(map(self._word, inputs))))
        destinations = [self._address(x) if type(x) is Memory else x for x in instruction.outputs]
        if form.writeback:
            base = instruction.addresses()[0].base
            distance = form.writeback * len(results) * self.isa.word_bytes
            self._write(base, self._address(Memory(base, distance)))
        for name in form.clobbers:
            self.registers[name] = _LOST
        for destination, result in zip(destinations, results, strict=True):
            if not isinstance(destination, Address):
                self._write(str(destination), result)
            elif form.bits > self.isa.word_bits:
                self._store_vector(destination, self._word(result), form.outputs[0])
            else:
                self.cells.store(destination, result)
        if "pc" in destinations:
            self._return(self.registers["pc"])
        return results

    def _compute(self, form: Form, inputs: Sequence[V]) -> Sequence[V]:
        return form.meaning(self.alu, *inputs)

    def _rounds_stack(self, instruction: Instruction) -> bool:
        """Return whether this rounds the stack pointer down, by less than the frame's limit."""
        if instruction.form is not self.isa.basics.bit_and:
            return False
        sp, (x, mask) = self.isa.stack_pointer, instruction.inputs
        masks = [-ALIGNMENT * i % (1 << self.isa.word_bits) for i in (1, 2, 4)]
        return x == instruction.outputs[0] == sp and mask in masks

    def _moved_pointer(
        self, instruction: Instruction, inputs: Sequence[V | Address | Opaque]
    ) -> Address | None:
        """A pointer may only have a constant added or subtracted, by a form with no carry out."""
        meaning = instruction.form.meaning
        if meaning is not meanings.add_low and meaning is not meanings.subtract_low:
            return None
        adds, span = meaning is meanings.add_low, 1 << 8 * self.isa.word_bytes
        for pointer, other in (inputs, inputs[::-1])[: 1 + adds]:
            if isinstance(pointer, Address) and not isinstance(other, (Address, Opaque)):
                distance = self._constant(other)
                if distance is None:
                    raise Unproved("an address depends on the data")
                signed = (distance + span // 2) % span - span // 2
                return pointer.plus(signed if adds else -signed)
        return None

    def _return(self, *destination: V | Address | Opaque) -> None:
        stack_pointer, link = self._entry
        if list(destination) != link:
            raise Unproved("this does not return to the caller")
        if self.cells.stack_pointer != stack_pointer:
            raise Unproved("the stack pointer is not restored")
        if self._mode:
            self._mode.check_off("return")
        self.returned = True

    def _call(self, instruction: Instruction) -> None:
        if instruction.label not in self.callees:
            raise Unproved(f"{instruction.label} is not a private routine that was proved before")
        callee = self.callees[instruction.label]
        if isinstance(callee, Summary):
            self._use(callee, instruction)
        else:
            self._run_in_place(instruction.label, callee)
        self._lose_unsaved(*self.isa.link)

    def _lose_unsaved(self, *also: str, but: Sequence[str] = ()) -> None:
        """A linker may route a call through code of its own, which keeps only some registers."""
        unsaved = self.registers.keys() - {*self.isa.saved, self.isa.stack_pointer, *but}
        self.registers |= dict.fromkeys((*unsaved, *also), _LOST)

    def _use(self, summary: Summary, instruction: Instruction) -> None:
        callee = summary.contract
        places = [self._address(Memory(x, 0)) for x in self.isa.arguments[: len(callee.parameters)]]
        for x, place in zip(callee.parameters[1:], places[1:], strict=True):
            self._check_apart(callee, x, place, places[0])
        given = {x.name: place for x, place in zip(callee.parameters, places, strict=True)}
        for name in sorted(summary.aligned):
            self._need_aligned(given.get(name, self.cells.stack_pointer))
        self._apply(callee, places, instruction)
        self.registers |= dict.fromkeys(summary.overwrites, _LOST)

    def _run_in_place(self, name: str, lines: Sequence[Line]) -> None:
        self._steps_in_place += len(lines)
        self._depth += 1
        if self._steps_in_place > _MOST_STEPS_IN_PLACE or self._depth > _MOST_DEPTH:
            raise Unproved("too much is run in routines that have no contract")
        sp, outer, before = self.isa.stack_pointer, self._entry, self.cells.stack_pointer
        back, top = (
            Opaque(f"return address {self._steps_in_place}"),
            before.plus(-self.isa.call_bytes),
        )
        self._lose_unsaved(but=self.isa.arguments)
        self.registers |= dict.fromkeys(self.isa.link, back)
        self._write(sp, top)
        if self.isa.call_bytes:
            self.cells.store(top, back)
        self._entry = top, [back] * len(self.isa.link)
        for number, instruction in lines:
            try:
                self.run(instruction, number)
            except Unproved as failure:
                raise Unproved(f"on line {number}, in {name}, {failure.reason}") from None
        if not self.returned or (self.isa.call_bytes and self.cells.load(top) != back):
            raise Unproved(f"{name} does not return here")
        self._write(sp, before)
        self._entry, self.returned, self._depth = outer, False, self._depth - 1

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
