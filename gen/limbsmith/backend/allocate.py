"""Register allocation for straight-line code: evict the value whose next use is furthest.

Spills and reloads are left symbolic, for `parking` to place. Flags are never spilled: nothing that
the allocator inserts touches them, and a step that needs an overwritten flag is a bug.
Words and vectors have separate registers, and follow the same rules.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from limbsmith.backend.future import operands
from limbsmith.backend.registers import Registers
from limbsmith.errors import InternalError
from limbsmith.ir.form import CALL, FETCH, HINT, NOTE, RESULT, STORE, Form, Operand
from limbsmith.ir.program import Routine, Step, Value
from limbsmith.isa.base import Instruction, MachineIsa, Place, Pooled
from limbsmith.spec.target import Target


@dataclass(frozen=True)
class Allocation:
    code: list[Instruction]
    pinned: frozenset[str]  # registers that some instruction demands by name
    widths: Mapping[int, int]  # the bits of each spill slot or reload that is a vector's


def allocate(routine: Routine, isa: MachineIsa, target: Target) -> Allocation:
    allocator = _Allocator(routine, isa, target)
    for index, step in enumerate(routine.steps):
        allocator.run(index, step)
    return Allocation(allocator.code, frozenset(allocator.pinned), allocator.slots.widths)


class _Allocator(Registers):
    def __init__(self, routine: Routine, isa: MachineIsa, target: Target) -> None:
        super().__init__(routine, isa, target)
        self.reads_memory = isa.basics.add.inputs[1].memory
        self.flags: dict[str, Value] = {}

    # One step

    def run(self, index: int, step: Step) -> None:
        self.now, form = index, step.form
        self.locked = {self.where[x] for x in operands(step) if x in self.where}
        if form is NOTE or form is HINT:
            self.code.append(Instruction(form, (), (), step.label))
        elif form is STORE:
            assert step.destination is not None
            source = self._in_register(step.inputs[0])
            self.code.append(self.isa.move(self._memory(step.destination), source, step.bits))
            self._retire(step)
        elif form is FETCH:
            self._fetch_together(step)
        elif form is CALL:
            self._call(step)
        elif form is RESULT:
            self._in_fixed(step.inputs[0], self.isa.result)
        else:
            self._compute(step)

    def _compute(self, step: Step) -> None:
        form = step.form
        places, protected = self._place_inputs(step)
        for operand in form.outputs:
            if operand.fixed and not operand.tied:
                self._vacate(operand.fixed, self.now + 1)
                protected.add(operand.fixed)
        self._retire(step)

        self.locked = {x for x in (*protected, *form.fixed) if isinstance(x, str)}
        if len(form.outputs) == 1:  # a lone result may overwrite a fixed input
            self.locked.intersection_update(protected)
        for name in form.clobbers:
            self.flags.pop(name, None)
        outputs = [
            self._place_output(value, operand, "" if tie is None else str(places[tie]))
            for operand, tie, value in zip(form.outputs, form.ties, step.outputs, strict=True)
        ]
        self.code.append(Instruction(form, places, outputs, tags=step.tags))

    def _place_inputs(self, step: Step) -> tuple[list[Place], set[Place]]:
        """Return where each input is, and the places that no untied output may take."""
        form, inputs = step.form, self._commuted(step.form, step.inputs)
        places: list[Place] = [""] * len(inputs)
        # Fixed registers go first, since claiming one may move any other operand.
        if form.fixed:
            for i, operand in enumerate(form.inputs):
                if operand.fixed:
                    places[i] = self._in_fixed(inputs[i], operand.fixed, i in form.ties)
        ties = list(form.loose_ties)
        absent = [inputs[i] for i in ties if inputs[i] not in self.where]
        for i, operand in enumerate(form.inputs):
            if not operand.fixed:
                places[i] = self._place(inputs[i], operand)
        protected = {places[i] for i in form.apart}
        while ties:
            position = ties.pop()
            value = inputs[position]
            shared = places[position] in protected or any(inputs[i] is value for i in ties)
            # What was fetched only to be overwritten, and is as cheap to fetch again, is let go.
            spent = value in absent and (self.reads_memory or self._is_cheap(value))
            result = step.outputs[form.ties.index(position)]
            places[position] = self._expendable(value, result, shared, spent)
            protected.add(places[position])
        return places, protected

    def _place_output(self, value: Value, operand: Operand, tied: str) -> str:
        """`tied` is the register of the input that this output overwrites, if there is one."""
        if operand.flag:
            self.flags[operand.flag] = value
            return operand.flag
        register = operand.fixed or tied
        if not register and self.where.get(value, "") not in ("", *self.locked):
            register = self.where[value]  # a constant, written over its own copy
        register = register or self._take(value)
        self.locked.add(register)
        if value not in self.where:
            self._bind(value, register)
        return register

    def _fetch_together(self, step: Step) -> None:
        """Load words into ascending registers, with nothing in between."""
        missing = [value for value in step.inputs if value not in self.where]
        for value in missing:
            if value.constant is None:
                self._backing(value)
        registers = []
        for value in missing:
            registers.append(self._take(value if value.bits else None))
            self.locked.add(registers[-1])
        for value, register in zip(missing, self.isa.ascending(registers), strict=True):
            self._bind(value, self._fetch(value, register), self.now)
        self._retire(step)

    def _call(self, step: Step) -> None:
        for value in self.where:
            if self._needed_from(value, self.now + 1):
                self._keep(value)
        self.locked = set()
        for value, register in zip(step.inputs, self.isa.arguments, strict=False):
            self._in_fixed(value, register)
        for value in list(self.where):
            self._release(value)
        self._retire(step)
        self.flags.clear()
        arguments = self.isa.arguments[: len(step.inputs)]
        call = Instruction(self.isa.call, arguments, self.isa.link, step.label, step.tags)
        self.code.append(call)

    def _retire(self, step: Step) -> None:
        """Forget this step's uses, and free the registers of values that have no more."""
        for operand in operands(step):
            value: Value | None = operand
            while value is not None:
                entries = self.uses[value]
                while entries and entries[-1][0] <= self.now:
                    entries.pop()
                if not entries and value in self.where:
                    self._release(value)
                value = value.base

    # Operands

    def _commuted(self, form: Form, inputs: tuple[Value, ...]) -> Sequence[Value]:
        if not form.commutes:
            return inputs
        i, j = form.commutes
        straight = self._effort(form, i, inputs[i]) + self._effort(form, j, inputs[j])
        if straight <= self._effort(form, i, inputs[j]) + self._effort(form, j, inputs[i]):
            return inputs
        swapped = list(inputs)
        swapped[i], swapped[j] = inputs[j], inputs[i]
        return swapped

    def _effort(self, form: Form, position: int, value: Value) -> float:
        """Estimate the instructions needed to present `value` as this operand."""
        operand, register = form.inputs[position], self.where.get(value)
        if value.constant is not None and operand.immediate and operand.immediate(value.constant):
            return 0
        if operand.fixed:
            return register != operand.fixed
        if position not in form.ties:
            return register is None and not self._stays_in_memory(value, operand)
        if not self._needed_from(value, self.now + 1):
            return (register is None) + 0.1 * (register in self.contended)
        # Overwriting a word that is needed again costs a copy or, if it was not in a register
        # anyway, the chance to keep it there. The sooner it is needed, the worse.
        return (1.5 if register is None else 1) + 0.4 / (self._following(value) - self.now)

    def _place(self, value: Value, operand: Operand) -> Place:
        if operand.flag:
            if self.flags.get(operand.flag) is not value:
                raise InternalError(f"flag {operand.flag} is overwritten before step {self.now}")
            return operand.flag
        if value.constant is not None and operand.immediate and operand.immediate(value.constant):
            return value.constant
        if (value in self.where and operand.register) or not self._stays_in_memory(value, operand):
            return self._in_register(value)
        if value.constant is None:
            return self._backing(value)
        bits = operand.bits
        return Pooled(value.constant % (1 << bits) if bits else value.constant, bits)

    def _stays_in_memory(self, value: Value, operand: Operand) -> bool:
        """Return whether the operand can read the value from where it would be fetched."""
        if not operand.memory or not operand.bits:
            return operand.memory
        if value.constant is not None:
            return bool(value.constant) and operand.bits > self.isa.word_bits
        if operand.aligned and value.home and value not in self.spilled:
            return operand.bits <= value.bits and value.home.root().offset % 2 == 0
        return operand.bits <= value.bits

    def _expendable(self, value: Value, result: Value, must_copy: bool, spent: bool) -> str:
        """Return a register that holds `value` and that the step may overwrite with `result`."""
        register = own = self.where[value]
        if must_copy or (not spent and self._needed_from(value, self.now + 1)):
            register = self._take(result, also=None if must_copy else own)
        if register != own:
            source = value.constant if self._is_cheap(value) else own
            assert source is not None
            self.code.append(self.isa.move(register, source, value.bits))
            self.copied[value] = self.code[-1]
        elif value in self.where:
            self._evict(value, self.now + 1)
        self.locked.add(register)
        return register
