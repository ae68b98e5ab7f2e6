"""What each register and spill slot holds during allocation, and which value gives way."""

from limbsmith.backend.cost import issue_cost
from limbsmith.backend.future import Future
from limbsmith.backend.symbolic import ADDRESS, BUFFERS, RELOAD, SPILL, Slots
from limbsmith.errors import InternalError
from limbsmith.ir.form import CALL, RESULT
from limbsmith.ir.program import Pointer, Routine, Value
from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place
from limbsmith.spec.target import Target

_NEVER = 1 << 40
# How much longer than a cheap constant a word is kept: one to reload, and one to store as well.
_CLEAN_PRICE, _DIRTY_PRICE = 2, 3
_LOOKAHEAD = 24  # uses of a pointer that are searched for one that really needs it


class Registers:
    def __init__(self, routine: Routine, isa: MachineIsa, target: Target) -> None:
        self.isa, self.timing, self.word_bytes = isa, target.timing, isa.word_bytes
        future = Future.of(routine.steps)
        self.uses, self.wanted = future.uses, future.wanted
        forms = {step.form for step in routine.steps}
        self.contended = {name for form in forms for name in form.fixed}
        self.pinned = self.contended | {*isa.arguments * (CALL in forms)}
        self.pinned |= {isa.result} if RESULT in forms else set()
        self.order = sorted(target.free_registers, key=lambda name: name in self.contended)
        self.vector_order = isa.vectors.registers if isa.vectors else ()
        self.holder: dict[str, Value | None] = dict.fromkeys((*self.order, *self.vector_order))
        self.where: dict[Value, str] = {}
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

    # Operands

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
