"""Register allocation for straight-line code: evict the value whose next use is furthest.

Spills and reloads are left symbolic, for `parking` to place. Flags are never spilled: nothing that
the allocator inserts touches them, and a step that needs an overwritten flag is a bug.
Words and vectors have separate registers, and follow the same rules.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from limbsmith.backend.cost import issue_cost
from limbsmith.backend.future import Future, operands
from limbsmith.backend.symbolic import ADDRESS, BUFFERS, RELOAD, SPILL, Slots
from limbsmith.errors import InternalError
from limbsmith.ir.form import CALL, FETCH, HINT, NOTE, RESULT, STORE, Form, Operand
from limbsmith.ir.program import Pointer, Routine, Step, Value
from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place, Pooled
from limbsmith.spec.target import Target

_NEVER = 1 << 40
# How much longer than a cheap constant a word is kept: one to reload, and one to store as well.
_CLEAN_PRICE, _DIRTY_PRICE = 2, 3
_LOOKAHEAD = 24  # uses of a pointer that are searched for one that really needs it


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


class _Allocator:
    def __init__(self, routine: Routine, isa: MachineIsa, target: Target) -> None:
        self.isa, self.timing, self.word_bytes = isa, target.timing, isa.word_bytes
        future = Future.of(routine.steps)
        self.uses, self.wanted = future.uses, future.wanted
        forms = {step.form for step in routine.steps}
        self.contended = {name for form in forms for name in form.fixed}
        self.pinned = self.contended | {*isa.arguments * (CALL in forms)}
        self.pinned |= {isa.result} if RESULT in forms else set()
        self.reads_memory = isa.basics.add.inputs[1].memory
        self.order = sorted(target.free_registers, key=lambda name: name in self.contended)
        self.vector_order = isa.vectors.registers if isa.vectors else ()
        self.holder: dict[str, Value | None] = dict.fromkeys((*self.order, *self.vector_order))
        self.where: dict[Value, str] = {}
        self.flags: dict[str, Value] = {}
        self.slots = Slots()
        self.spilled: set[Value] = set()
        self.homeless: set[Value] = set()
        self.copied: dict[Value, Instruction] = {}  # by its latest use
        self.constant_costs: dict[int, float] = {}
        self.code: list[Instruction] = []
        self.locked: set[str] = set()
        self.now = 0
        for value, register in zip(routine.parameters, isa.arguments, strict=False):
            self._bind(value, register)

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
        outputs: list[str] = []
        for operand, tie, value in zip(form.outputs, form.ties, step.outputs, strict=True):
            if operand.flag:
                self.flags[operand.flag] = value
                outputs.append(operand.flag)
                continue
            register = operand.fixed or ("" if tie is None else str(places[tie]))
            if not register and self.where.get(value, "") not in ("", *self.locked):
                register = self.where[value]  # a constant, written over its own copy
            register = register or self._take(value)
            self.locked.add(register)
            outputs.append(register)
            if value not in self.where:
                self._bind(value, register)
        self.code.append(Instruction(form, places, outputs, tags=step.tags))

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

    def _in_register(self, value: Value) -> str:
        self.copied.pop(value, None)
        if value not in self.where:
            self._bind(value, self._fetch(value), self.now)
        self.locked.add(self.where[value])
        return self.where[value]

    def _in_fixed(self, value: Value, register: str, overwritten: bool = False) -> str:
        self.copied.pop(value, None)
        if self.where.get(value) != register:
            self._vacate(register, self.now)
            if value in self.where:
                self.code.append(self.isa.copy(register, self.where[value]))
            else:
                self._fetch(value, register)
            if not overwritten:
                if value in self.where:
                    self.locked.discard(self._release(value))
                self._bind(value, register, self.now)
        elif overwritten:
            self._vacate(register, self.now)
        self.locked.add(register)
        return register

    def _vacate(self, register: str, needed_from: int) -> None:
        """Empty `register`. Its word moves to another one unless it is cheaper to let go."""
        value = self.holder[register]
        in_use = register in self.locked and needed_from == self.now
        self.locked.add(register)
        if value is None:
            return
        if not self._needed_from(value, needed_from) or (self._is_backed(value) and not in_use):
            self._release(value)
            return
        refuge = self._take(None, also=None if in_use else register)
        if refuge != register:
            self.code.append(self.isa.copy(refuge, self._release(value)))
            self._bind(value, refuge, needed_from)
            if in_use:
                self.locked.add(refuge)

    # Memory

    def _memory(self, place: Pointer) -> Memory:
        base = BUFFERS if place.base is None else self._in_register(place.base)
        return Memory(base, place.offset * self.word_bytes)

    def _backing(self, value: Value) -> Memory:
        if value in self.spilled:
            return self.slots.place(value)
        if value.home is None:
            raise InternalError(f"step {self.now} reads a word that was never written")
        return self._memory(value.home)

    def _fetch(self, value: Value, register: str = "") -> str:
        """Make a value that is in no register appear in `register`, or in any."""
        locked = set(self.locked)
        source: Place
        if value.points_to is not None:
            base, offset = self._memory(value.points_to)
            register = register or self._take(value)
            self.code.append(Instruction(ADDRESS, (base, offset), (register,)))
            self.locked = locked
            return register
        source = value.constant if value.constant is not None else self._backing(value)
        self.locked = locked  # the load may overwrite its own base
        self.where[value] = ""  # ... which this word no longer needs
        register = register or self._take(value)
        del self.where[value]
        if value.read_once and value not in self.homeless:
            self.homeless.add(value)
            self.code.append(self.isa.move(register, source, value.bits))
        else:
            self.code.append(Instruction(RELOAD, (source,), (register,), self.slots.name(value)))
        return register

    def _is_backed(self, value: Value) -> bool:
        if value in self.spilled or value.constant is not None or value.points_to is not None:
            return True
        return value.home is not None and value not in self.homeless

    def _is_cheap(self, value: Value) -> bool:
        if value.bits:
            return value.constant == 0
        return value.constant is not None and self._constant_cost(value.constant) <= self.timing.alu

    def _constant_cost(self, constant: int) -> float:
        if constant not in self.constant_costs:
            making = self.isa.copy(self.order[0], constant)
            self.constant_costs[constant] = issue_cost(making, self.timing)
        return self.constant_costs[constant]

    def _keep(self, value: Value) -> None:
        """See to it that a value in a register can be fetched again."""
        if self._is_backed(value):
            return
        self.spilled.add(value)
        spill = Instruction(SPILL, (self.where[value],), (), self.slots.name(value))
        position = len(self.code)
        if copy := self.copied.get(value):
            # Spilling before the copy leaves its source dead, so that `coalesce` can remove it.
            position -= 1
            while self.code[position] is not copy:
                position -= 1
        self.code.insert(position, spill)

    # Registers

    def _bind(self, value: Value, register: str, needed_from: int | None = None) -> None:
        if needed_from is not None or self.uses.get(value):
            self.holder[register], self.where[value] = value, register

    def _release(self, value: Value) -> str:
        register = self.where.pop(value)
        self.holder[register] = None
        self.copied.pop(value, None)
        return register

    def _evict(self, value: Value, needed_from: int) -> None:
        if self._needed_from(value, needed_from):
            self._keep(value)
        self._release(value)

    def _take(self, value: Value | None, also: str | None = None) -> str:
        """Return an empty register for `value`. `also` may be chosen although it is locked."""
        holder, locked = self.holder, self.locked
        wanted = self.wanted.get(value) if value else None
        if wanted and holder[wanted] is None and wanted not in locked:
            return wanted
        order = self.vector_order if value and value.bits else self.order
        for register in order:
            if holder[register] is None and register not in locked:
                return register
        best, victim = -1.0, None
        for register in order:
            held = holder[register]
            if held is not None and (register not in locked or register == also):
                when = self._following(held) if register == also else self._next_use(held)
                score = (when - self.now) / self._price(held)
                if score > best:
                    best, victim = score, held
        if victim is None:
            raise InternalError(f"step {self.now} needs more registers than the target has")
        register = self.where[victim]
        self._evict(victim, self.now)
        return register

    def _price(self, value: Value) -> float:
        return (
            1 if self._is_cheap(value) else _CLEAN_PRICE if self._is_backed(value) else _DIRTY_PRICE
        )

    def _needed_from(self, value: Value, index: int) -> bool:
        entries = self.uses.get(value)
        return bool(entries and entries[0][0] >= index)

    def _following(self, value: Value) -> int:
        return next((i for i, _ in reversed(self.uses[value]) if i > self.now), _NEVER)

    def _next_use(self, value: Value) -> int:
        entries = self.uses[value]
        if entries and entries[-1][1] is None:
            return entries[-1][0]
        for index, fetched in entries[: -_LOOKAHEAD - 1 : -1]:
            if fetched is None or fetched not in self.where:
                return index
        return entries[-_LOOKAHEAD][0] if len(entries) > _LOOKAHEAD else _NEVER
