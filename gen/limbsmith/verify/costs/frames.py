"""Follows every path through one function, for its deepest sp and the calls that it makes."""

from dataclasses import dataclass
from typing import NamedTuple

from limbsmith.verify.costs.program import Program
from limbsmith.verify.costs.steps import SP, Assignment, Operand, Step

# Paths that meet with different depths take the greater. Only a loop can raise it so often.
_MOST_RAISES = 16


class UnboundedError(Exception):
    """No bound on the stack follows from the code. The message says why."""


class _OnStack(NamedTuple):
    """An address, as its distance from sp on entry."""

    offset: int


_Known = dict[str, int | _OnStack]  # by register, or by the slot in which an address was saved


class Site(NamedTuple):
    target: int | None  # None: through a pointer
    given: frozenset[int]  # the functions whose addresses, taken by the caller, it may be given


@dataclass(frozen=True)
class Frame:
    depth: int  # in bytes below sp on entry, as are those of the calls
    calls: dict[Site, int]  # tail calls among them
    taken: frozenset[int]  # the functions whose addresses it takes


def frame_of(program: Program, start: int) -> Frame:
    return _Walk(program, start).frame()


class _Walk:
    def __init__(self, program: Program, start: int) -> None:
        self._program, self._convention = program, program.convention
        self._start, self._end = start, program.end(start)
        self._name = program.names.get(start, hex(start))
        self._steps = {address: (size, step) for address, size, step in program.steps(start)}
        self._joins = {x.target for _, x in self._steps.values() if x.flow != "on"}
        self._states: dict[int, _Known] = {}
        self._raises: dict[int, int] = {}
        self._waiting: list[tuple[int, _Known]] = [(start, {SP: _OnStack(0)})]
        self._seen: set[int] = set()
        self._switches: list[_Known] = []
        self._calls: dict[Site, int] = {}
        self._taken: set[int] = set()
        self._strayed: set[int] = set()  # taken, and then no longer followed
        self._depth, self._below_sp, self._leaf = 0, False, True

    def frame(self) -> Frame:
        self._drain()
        # A computed jump may go to any instruction that nothing else reaches.
        for address in self._steps if self._switches else ():
            if address not in self._seen:
                deepest = min(self._switches, key=self._sp)
                kept = {x: y for x, y in deepest.items() if isinstance(y, _OnStack)}
                self._waiting.append((address, dict(kept)))
                self._drain()
        # A call that no path was found to reach is still counted, from the deepest point.
        for address, (_, step) in self._steps.items():
            if address not in self._seen and step.flow == "call":
                self._transfer(step, {SP: _OnStack(-self._depth)})
        calls: dict[Site, int] = {}
        for site, depth in self._calls.items():
            wider = Site(site.target, site.given | self._strayed)
            calls[wider] = max(depth, calls.get(wider, depth))
        red_zone = self._convention.red_zone * (self._below_sp and self._leaf)
        return Frame(self._depth + red_zone, calls, frozenset(self._taken))

    def _drain(self) -> None:
        while self._waiting:
            self._follow(*self._waiting.pop())

    def _follow(self, address: int, known: _Known) -> None:
        probing = False
        while address < self._end:
            if address not in self._steps:
                if self._program.is_data(address):  # after a call that does not return
                    return
                raise UnboundedError(f"{self._name} has an instruction that cannot be decoded")
            if address in self._joins and not self._join(address, known):
                return
            self._seen.add(address)
            size, step = self._steps[address]
            address += size
            if step.awaits and isinstance(goal := known.get(step.awaits), _OnStack):
                # The loop of -fstack-clash-protection lowers sp until the two are equal.
                known[SP], probing = goal, True
                self._depth = max(self._depth, -goal.offset)
            elif probing and step.flow == "jump":
                probing = False
            elif step.conditional:
                after = dict(known)
                if self._run(step, after):
                    known = self._common(known, after)
            elif not self._run(step, known):
                return

    def _join(self, address: int, known: _Known) -> bool:
        """Keep in `known` what holds on every path here. Return whether that is news."""
        if earlier := self._states.get(address):
            common = self._common(earlier, known)
            if common == earlier:
                return False
            self._raises[address] = self._raises.get(address, 0) + (common[SP] != earlier[SP])
            if self._raises[address] > _MOST_RAISES:
                raise UnboundedError(f"{self._name} lowers sp in a loop")
            known.clear()
            known.update(common)
        self._states[address] = dict(known)
        return True

    def _common(self, first: _Known, second: _Known) -> _Known:
        common = {x: value for x, value in first.items() if second.get(x) == value}
        self._strayed |= self._functions([y for x, y in first.items() if x not in common])
        self._strayed |= self._functions([y for x, y in second.items() if x not in common])
        return common | {SP: _OnStack(min(self._sp(first), self._sp(second)))}

    def _sp(self, known: _Known) -> int:
        if not isinstance(sp := known.get(SP), _OnStack):
            raise UnboundedError(f"{self._name} moves sp by an amount that is not fixed")
        return sp.offset

    def _functions(self, values: list[int | _OnStack | None]) -> frozenset[int]:
        pointers = self._program.pointers
        return frozenset(pointers[x] for x in values if isinstance(x, int) and x in pointers)

    def _run(self, step: Step, known: _Known) -> bool:
        """Return whether the next instruction follows."""
        if step.flow == "stop":
            return False
        if self._taken:
            self._strayed |= self._functions([known.get(x) for x in step.reads])
        if step.touches and isinstance(base := known.get(step.touches[0]), _OnStack):
            self._below_sp |= base.offset + step.touches[1] < self._sp(known)
        for assignment in step.assignments:
            self._assign(assignment, known)
        for register in step.writes:
            known.pop(register, None)
        self._depth = max(self._depth, -self._sp(known))
        return step.flow == "on" or self._transfer(step, known)

    def _assign(self, assignment: Assignment, known: _Known) -> None:
        register, operator, *operands = assignment
        left, right = (self._value(x, known) for x in operands)
        bits = 8 * self._convention.word_bytes
        value: int | _OnStack | None = None
        if operator in ("save", "restore"):
            # A frame that is aligned for vectors pushes the old sp, and ends by loading it.
            slot = f"[{self._sp(known) + int(operands[1])}]"
            source, register = (register, slot) if operator == "save" else (slot, register)
            left, right, operator = known.get(source), 0, "+"
            left = left if isinstance(left, _OnStack) else None
        if isinstance(left, int) and isinstance(right, _OnStack) and operator == "+":
            left, right = right, left
        if isinstance(left, _OnStack) and isinstance(right, int):
            signed = (right + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)
            # Aligning sp lowers it by less than the alignment.
            change = {"+": signed, "-": -signed, "&": signed + self._convention.word_bytes}
            if operator in change and (operator != "&" or signed < -self._convention.word_bytes):
                value = _OnStack(left.offset + change[operator])
        elif isinstance(left, int) and isinstance(right, int):
            value = self._computed(operator, left, right) % (1 << bits)
        if value is None:
            known.pop(register, None)
            return
        known[register] = value
        if functions := self._functions([value]):
            self._taken |= functions
            self._strayed |= functions if register == "stored" else set()

    def _computed(self, operator: str, left: int, right: int) -> int:
        match operator:
            case "+":
                return left + right
            case "-":
                return left - right
            case "&":
                return left & right
            case "<<":
                return left << (right & 0xFF)
            case "top":
                return left & 0xFFFF | right << 16
        return int.from_bytes(self._program.read(left + right, 4), "little")

    def _value(self, operand: Operand | None, known: _Known) -> int | _OnStack | None:
        return known.get(operand) if isinstance(operand, str) else operand

    def _transfer(self, step: Step, known: _Known) -> bool:
        value, convention = self._value(step.target, known), self._convention
        target = self._program.pointers.get(value, value) if isinstance(value, int) else None
        # Thumb-1 makes a long jump with a call.
        if target in self._steps and (step.flow == "jump" or target != self._start):
            assert target is not None
            if step.flow == "jump" or convention.call_bytes == 0:
                self._joins.add(target)
                self._waiting.append((target, dict(known)))
                return False
            target = None  # a call to a symbol that the link left undefined
        calls = step.flow == "call"
        if target is None and not calls:
            self._switches.append(dict(known))
        site = Site(target, self._functions([known.get(x) for x in convention.arguments]))
        depth = convention.call_bytes * calls - self._sp(known)
        self._calls[site] = max(depth, self._calls.get(site, depth))
        self._depth, self._leaf = max(self._depth, depth), self._leaf and not calls
        for register in convention.scratch:
            known.pop(register, None)
        return calls
