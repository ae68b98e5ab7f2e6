"""The Thumb-1 routine that runs a program, written for one field.

It works out a step's addresses while the unit is still on the step before, and only then waits.
Under a long operation it also has time to add. Each of its accesses to RAM stalls the unit, so it
keeps a sum in registers until that is corrected.

r4 points to the step, r5 to the table of bases, and r6 to the unit.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from limbsmith.isa import dropin
from limbsmith.isa.dropin import CALLED, CORE_STEPS, SPAN, Kind, Program
from limbsmith.kernels.dropin.thumb import (
    CONFIGURE,
    FIND_UNIT,
    START,
    WAIT,
    Lines,
    Work,
    sp_moves,
    work_of,
)
from limbsmith.maths.field import Field, digits
from limbsmith.spec.target import Target

_SCRATCH_HOLDERS, _SAVED_HOLDERS = ("r6", "r12", "lr"), ("r8", "r9", "r10", "r11")
_TABLE_BYTES, _SAVED_BYTES = 28, 16
_IS_RAM = dropin.RAM_START.bit_length() - 1  # an address shifted by this is 0 only in flash


@dataclass(frozen=True)
class Driver:
    field: Field
    target: Target
    prefix: str  # of symbols
    computes: bool  # whether it has steps on the core, which only fused kernels use

    def symbol(self, routine: str) -> str:
        return f"{self.prefix}_{self.field.own(routine)}"

    @property
    def _size(self) -> int:
        return 4 * self.field.limbs

    @cached_property
    def _holders(self) -> Sequence[str]:
        """Where a sum's words wait. Those for which no register is left go to the result."""
        saved = (x for x in _SAVED_HOLDERS if x in self.target.free_parking)
        return (*_SCRATCH_HOLDERS, *saved)[: self.field.limbs] if self.computes else ()

    @property
    def _saved(self) -> Sequence[str]:
        return self._holders[len(_SCRATCH_HOLDERS) :]

    def routines(self) -> dict[str, Lines]:
        body = [*self._entry(), *self._fetch(), *self._start(), *self._stage(), *self._core()]
        saving = {"fp_drive_and_add": self._saving()} if self._saved else {}
        return {"fp_drive": [*body, *self._modulus()], **saving}

    def _route(self, program: Program) -> str:
        return "fp_drive_and_add" if self._saved and program.adds_on_core else "fp_drive"

    def stub(self, program: Program, table: str) -> Lines:
        """Return a kernel's own code. Its arguments are still in r0 to r3."""
        moves = sp_moves(program.frame * self._size)
        return [
            "push {r4, lr}",
            f"adr r4, {table}",
            *(f"sub sp, #{x}" for x in moves),
            "mov r12, sp",
            f"bl {self.symbol(self._route(program))}",
            *(f"add sp, #{x}" for x in moves),
            "pop {r4, pc}",
        ]

    def stack_bytes(self, program: Program) -> int:
        """Without that of the kernels which it calls."""
        saving = 4 * (1 + len(self._saved)) * (self._route(program) != "fp_drive")
        return 8 + program.frame * self._size + saving + _SAVED_BYTES + _TABLE_BYTES

    def call_cycles(self, program: Program) -> int:
        """Return what a call takes before its first step and after its last."""
        saving = self._saving() if self._route(program) != "fp_drive" else []
        return work_of([*self.stub(program, ""), *saving, *self._entry(), *self._leave()]).cycles

    @cached_property
    def fetch_work(self) -> Work:
        """From one start of the unit to the first look at whether the next may follow."""
        return work_of([*self._fetch(), *self._start()]).plus(work_of([*WAIT, START[0]]), -1)

    def core_work(self, kernels: Mapping[str, Work]) -> dict[tuple[Kind, int], Work]:
        """Return each step's, with its fetch. `kernels` has those that the driver calls."""
        bodies = {kind: kernels[name].plus(Work(5, 0)) for kind, name in CALLED.items()}
        bodies["add"] = work_of([*self._sum(), *self._correct()]).plus(Work(2, 0))
        bodies["sub"] = work_of([*self._difference(), *self._correct()]).plus(Work(5, 0))
        fetch = work_of([*self._fetch(), *self._resume()])
        return {
            (kind, degree): fetch.plus(Work(6 + 3 * i, 0)).plus(bodies[kind], degree)
            for i, (kind, degree) in enumerate(CORE_STEPS)
            if kind in bodies
        }

    def _saving(self) -> Lines:
        """Thumb-1 cannot push r8 to r11, and the arguments leave only lr to carry them."""
        saved, ferries = self._saved, ["r0", "r1", "r2", "r3"][: len(self._saved)]
        pushes = (x for name in reversed(saved) for x in (f"mov lr, {name}", "push {lr}"))
        back = (f"mov {x}, {y}" for x, y in zip(saved, ferries, strict=True))
        call = f"bl {self.symbol('fp_drive')}"
        return ["push {lr}", *pushes, call, f"pop {{{', '.join(ferries)}}}", *back, "pop {pc}"]

    def _entry(self) -> Lines:
        copies, left = [], self.field.limbs
        while left > 0:
            registers = ", ".join(("r2", "r3", "r5", "r6", "r7")[:left])
            copies += [f"ldm r1!, {{{registers}}}", f"stm r0!, {{{registers}}}"]
            left -= 5
        return [
            "push {r5, r6, r7, lr}",
            "/* The bases: four arguments, the constants, and the frame, which r12 brings. */",
            "mov r6, r12",
            f"movs r7, #{self.field.limbs}",
            f"lsls r7, r7, #{(4 * SPAN).bit_length() - 1}",
            "subs r5, r4, r7",
            "adds r7, r7, r6",
            "push {r0, r1, r2, r3, r5, r6, r7}",
            "/* Copy p to the frame, and tell the unit of it. */",
            "mov r0, r12",
            "adr r1, .Lp0",
            *copies,
            "ldr r2, [r1]",
            "mov r0, r12",
            "mov r1, r12",
            f"adds r1, #{dropin.SCRATCH_AT * self._size}",
            *CONFIGURE,
            "mov r5, sp",
        ]

    def _fetch(self) -> Lines:
        lines = [".Lfetch:", "/* Each of a step's three places is a base and an element. */"]
        for i in range(3):
            lines += [f"ldrb r3, [r4, #{i + 1}]", "lsrs r7, r3, #5", "lsls r7, r7, #2"]
            lines += ["ldr r7, [r5, r7]", "lsls r3, r3, #27", *self._scaled(f"r{i}")]
            lines += [f"adds r{i}, r{i}, r7"]
        return [*lines, "ldrb r3, [r4]", f"cmp r3, #{dropin.ON_CORE}", "bhs .Lon_core"]

    def _scaled(self, to: str) -> Lines:
        """Multiply the top five bits of r3 by the size of an element, with no multiplier."""
        top, *bits = (i for i in range(7, 0, -1) if self._size >> i & 1)
        lines = [f"lsrs {to}, r3, #{27 - top}"]
        for before, bit in pairwise((27, *bits)):
            lines += [f"lsrs r3, r3, #{before - bit}", f"adds {to}, {to}, r3"]
        return lines

    def _start(self) -> Lines:
        checks = (x for r in ("r0", "r1") for x in (f"lsrs r7, {r}, #{_IS_RAM}", "beq .Lstage"))
        return [*checks, ".Lstart:", *WAIT, *START, "adds r4, #4", "b .Lfetch"]

    def _stage(self) -> Lines:
        lines = [
            ".Lstage:",
            "/* An operand in flash goes to the frame. A second goes to the result's place. */",
            *WAIT,
            f"ldr r7, [r5, #{4 * dropin.FRAME}]",
            f"adds r7, #{dropin.STAGE_AT * self._size}",
        ]
        size = f"movs r5, #{self._size}"
        if self.computes:  # in Fp2, twice that
            lines += [size, "lsrs r3, r3, #3", "bcc 2f", "adds r5, r5, r5", "2:", "mov r12, r5"]
            size = "mov r5, r12"
        for operand in ("r0", "r1"):
            lines += [f"lsrs r3, {operand}, #{_IS_RAM}", "bne 3f", size]
            lines += ["2:", "subs r5, #4", f"ldr r3, [{operand}, r5]", "str r3, [r7, r5]", "bne 2b"]
            lines += [f"movs {operand}, r7", "movs r7, r2", "3:"]
        return [*lines, "mov r5, sp", "ldrb r3, [r4]", "b .Lstart"]

    def _leave(self) -> Lines:
        return [f"add sp, #{_TABLE_BYTES}", "pop {r5, r6, r7, pc}"]

    def _resume(self) -> Lines:
        return [".Lresume:", "mov r5, sp", *FIND_UNIT, "adds r4, #4", "b .Lfetch"]

    def _core(self) -> Lines:
        lines = [".Lon_core:", "lsls r3, r3, #26", "bcc 2f", *WAIT, "2:"]
        if not self.computes:
            return [*lines, *self._leave()]
        lines += ["lsrs r3, r3, #26", "beq .Ladd"]
        for i, (kind, degree) in enumerate(CORE_STEPS[1:-2], 1):
            if kind == "end":
                body = self._leave()
            elif kind in CALLED:
                body = [f"bl {self.symbol(CALLED[kind])}", "b .Lresume"]
            else:  # the low bits of r4 say what follows the first half
                body = [*[f"adds r4, #{1 + (kind == 'add')}"] * (degree - 1), f"b .L{kind}"]
            lines += [f"cmp r3, #{i}", "bne 2f", *body, "2:"]
        return [
            *lines,
            "/* The last two codes select, by the third argument and the fourth. */",
            *(f"subs r3, #{len(CORE_STEPS) - 4}", "lsls r3, r3, #2", "ldr r3, [r5, r3]"),
            *(f"bl {self.symbol('fp_select')}", "b .Lresume"),
            *self._sum(),
            *self._correct(),
            "bcs 2f",
            "bne 1f",
            *self._resume(),
            *("2:", "subs r4, #2", "b .Ladd", "1:", "subs r4, #1"),
            *self._difference(),
            "b .Lcorrect",
        ]

    def _held(self, i: int, scratch: str) -> tuple[Lines, str, Lines]:
        """Return how to get word i of a sum into a low register, which one, and the way back."""
        if i >= len(self._holders):
            return [f"ldr {scratch}, [r0, #{4 * i}]"], scratch, [f"str {scratch}, [r0, #{4 * i}]"]
        if (holder := self._holders[i]) == "r6":
            return [], holder, []
        return [f"mov {scratch}, {holder}"], scratch, [f"mov {holder}, {scratch}"]

    def _chain(self, first: str, rest: str) -> Lines:
        lines = []
        for i in range(self.field.limbs):
            _, word, keep = self._held(i, "r3")
            operation = f"{rest if i else first} {word}, {word}, r7"
            lines += [f"ldm r1!, {{{word}}}", "ldm r2!, {r7}", operation, *keep]
        return lines

    def _difference(self) -> Lines:
        return [".Lsub:", *self._chain("subs", "sbcs"), "sbcs r5, r5, r5"]

    def _sum(self) -> Lines:
        lines = [".Ladd:", "movs r5, #0", *self._chain("adds", "adcs"), "adcs r5, r5, r5"]
        for i in range(self.field.limbs):
            get, word, keep = self._held(i, "r3")
            operation = f"{'sbcs' if i else 'subs'} {word}, {word}, r7"
            lines += [f"ldr r7, .Lp{i}", *get, operation, *keep]
        return [*lines, "movs r7, #0", "sbcs r5, r5, r7"]

    def _correct(self) -> Lines:
        lines = [".Lcorrect:", "/* Add p if that went below zero. */"]
        for i in range(self.field.limbs):
            get, word, _ = self._held(i, "r3")
            operation = f"{'adcs' if i else 'adds'} r7, r7, {word}"
            lines += [f"ldr r7, .Lp{i}", "ands r7, r7, r5", *get, operation]
            lines += [f"str r7, [r0, #{4 * i}]"]
        return [*lines, f"adds r0, #{self._size}", "lsls r7, r4, #31"]

    def _modulus(self) -> Lines:
        p = self.field.p
        words = (*digits(p, 32, self.field.limbs), pow(-p, -1, 1 << 32))
        rows = (y for i, x in enumerate(words) for y in (f".Lp{i}:", f".word {x:#010x}"))
        return ["/* p, and -1 / p. */", ".p2align 2", *rows]
