"""Inversion by the divsteps of runtime/field/fp_inv_divsteps.c, with the unit for long products.

The unit multiplies only modulo p, so f and g are not kept. They are d x and e x modulo p, and
neither is larger than p, so two low bits of each tell it from its residue. Products here are the
unit's, and divide by R. A batch of 30 steps should divide d and e by 2^30, so x grows by R / 2^30.
At the end d x is 1 or -1, and x starts as the multiple of a for which that makes d the inverse.

A batch is two runs on single words. It takes 7 products on the unit, and 8 of words on the core.
"""

from dataclasses import dataclass

from limbsmith.isa import dropin
from limbsmith.kernels.dropin.thumb import CONFIGURE, FIND_UNIT, START, WAIT, Lines, sp_moves
from limbsmith.maths.divsteps import divsteps_needed
from limbsmith.maths.field import Field, digits

_RUN = 15  # steps: then each entry of a negated matrix fits a signed halfword
# The frame's words: f without its lowest bit, g, zeta, the steps in a run, the runs that are left,
# and the two rows of each of the last two runs.
_F, _G, _ZETA, _STEPS, _LEFT, _ROWS = range(0, 24, 4)
_WORDS = _ROWS + 16
_ELEMENTS = "p", "growth", "e", "d", "x", "scratch", "t0", "t1", "t2", "t3"
_PUSHED = 24

# r0 to r2 are f / 2, g and zeta, and r3 and r4 their rows. r5 is set to swap, and r6 if g is even.
# With f odd, (g + f) / 2 and (g - f) / 2 are both g / 2 + (f / 2 or its complement) + 1.
_STEP = [
    *("asrs r5, r2, #31", "lsrs r1, r1, #1", "sbcs r6, r6, r6", "bics r5, r5, r6"),
    *("movs r7, r0", "eors r7, r7, r5", "bics r7, r7, r6", "adcs r1, r1, r7"),
    *("movs r7, r1", "ands r7, r7, r5", "adds r0, r0, r7", "eors r2, r2, r5", "subs r2, #1"),
    *("movs r7, r3", "eors r7, r7, r5", "subs r7, r7, r5", "bics r7, r7, r6", "adds r4, r4, r7"),
    *("ands r5, r5, r4", "adds r3, r3, r5", "lsls r3, r3, #1"),
]


def inversion_stack(field: Field) -> int:
    return _PUSHED + _WORDS + len(_ELEMENTS) * 4 * field.limbs


def inversion(field: Field) -> Lines:
    """Return the routine of fp_inv, for a p of more than one word: no entry then exceeds it."""
    return _Inversion(field).lines()


@dataclass(frozen=True)
class _Inversion:
    field: Field

    @property
    def _size(self) -> int:
        return 4 * self.field.limbs

    def _at(self, element: str) -> int:
        return _WORDS + _ELEMENTS.index(element) * self._size

    def _point(self, register: int, element: str) -> str:
        return f"add r{register}, sp, #{self._at(element)}"

    def _control(self, kind: dropin.Kind) -> str:
        return f"movs r3, #{dropin.control_word(kind, 1, self.field.limbs)}"

    def _start(self, kind: dropin.Kind, result: str, a: str, b: str) -> Lines:
        places = (self._point(i, x) for i, x in enumerate((a, b, result)))
        return [*places, self._control(kind), "bl .Lstart_next"]

    def lines(self) -> Lines:
        p, radix = self.field.p, self.field.radix
        batches, first = divmod(divsteps_needed(p.bit_length()) - 1, 2 * _RUN)
        growth = radix * pow(2, -2 * _RUN, p)
        constants = p, radix * growth % p, pow(growth, -(batches + 1), p)
        words = [x for constant in constants for x in digits(constant, 32, self.field.limbs)]
        moves = sp_moves(inversion_stack(self.field) - _PUSHED)
        return [
            "push {r0, r4, r5, r6, r7, lr}",
            *(f"sub sp, #{x}" for x in moves),
            *self._begin(2 * batches + 2, first // 2 + 1),
            ".Lbatch:",
            *self._start("mul", "x", "x", "growth"),
            *self._runs(),
            *self._apply(),
            f"ldr r4, [sp, #{_LEFT}]",
            "cmp r4, #0",
            "beq .Linverted",
            *self._residues(),
            "b .Lbatch",
            ".Linverted:",
            *(self._point(i, x) for i, x in enumerate(("t0", "t1"))),
            f"ldr r2, [sp, #{sum(moves)}]",
            *(self._control("add"), "bl .Lstart_next", *WAIT),
            *(f"add sp, #{x}" for x in moves),
            "pop {r0, r4, r5, r6, r7, pc}",
            *(".Lstart_next:", *WAIT, *START, "bx lr"),
            "/* p, the growth, the first e, and -1 / p. */",
            ".p2align 2",
            *(y for i, x in enumerate(words) for y in (f".Lk{i}:", f".word {x:#010x}")),
            *(".Lk_inverse:", f".word {pow(-p, -1, 1 << 32):#010x}"),
        ]

    def _begin(self, runs: int, steps: int) -> Lines:
        """The first batch is the short one."""
        copy = ["1:", "subs r3, #4", "ldr r4, [r1, r3]", "str r4, [r0, r3]"]
        return [
            "/* Copy a to x, clear d, and fetch the constants. */",
            *(self._point(0, "x"), self._point(2, "d"), "movs r5, #0", f"movs r3, #{self._size}"),
            *(*copy, "str r5, [r2, r3]", "bne 1b"),
            *(self._point(0, "p"), "adr r1, .Lk0", f"movs r3, #{3 * self._size}", *copy, "bne 1b"),
            *(self._point(1, "scratch"), "ldr r2, .Lk_inverse", *CONFIGURE),
            *self._start("mul", "x", "x", "e"),
            *self._start("mul", "t1", "x", "e"),
            *("lsrs r0, r4, #1", "subs r2, r5, #1", f"movs r3, #{steps}", f"movs r4, #{runs}"),
            *(*WAIT, f"ldr r1, [sp, #{self._at('t1')}]", "mov r7, sp"),
            "stm r7!, {r0, r1, r2, r3, r4}",
        ]

    def _runs(self) -> Lines:
        """r12 counts the steps up to 1, which lr holds."""
        return [
            *("mov r7, sp", "ldm r7!, {r0, r1, r2}"),
            ".Lrun:",
            "/* The rows start negated, and scaled for the steps that a short run lacks. */",
            *(f"ldr r5, [sp, #{_STEPS}]", "movs r3, #1", "mov lr, r3", "subs r4, r3, r5"),
            *("mov r12, r4", f"lsls r3, r3, #{_RUN}", "lsrs r3, r3, r5"),
            *("rsbs r3, r3, #0", "lsls r4, r3, #16"),
            *("1:", *_STEP, "add r12, lr", "cmp r12, lr", "bne 1b"),
            "/* Give back what each row's low half borrowed, and keep the rows after the last. */",
            *("movs r7, #1", "lsls r7, r7, #15", "adds r5, r3, r7", "eors r5, r5, r7"),
            *("adds r6, r4, r7", "eors r6, r6, r7"),
            *(f"ldr r3, [sp, #{_ROWS + 8}]", f"ldr r4, [sp, #{_ROWS + 12}]"),
            *(f"add r7, sp, #{_ROWS}", "stm r7!, {r3, r4, r5, r6}"),
            *(f"ldr r4, [sp, #{_LEFT}]", "subs r4, #1", f"str r4, [sp, #{_LEFT}]"),
            *("lsrs r3, r4, #1", "bcs .Lrun"),
            *(f"movs r3, #{_RUN}", "mov r7, sp", "stm r7!, {r0, r1, r2, r3}"),
        ]

    def _apply(self) -> Lines:
        """r4 is twice the entry's number, and r5 points to its term."""
        signed = []
        for i in range(self.field.limbs):
            operation = "adcs r3, r3, r2" if i else "adds r3, r3, r1"
            signed += [f"ldr r3, .Lk{i}", "ands r3, r3, r2", operation, f"str r3, [r5, #{4 * i}]"]
        return [
            "/* The last batch needs only d's row, which it multiplies by the sign of f. */",
            *("movs r1, #8", "movs r2, #0", "cmp r4, #0", "bne 1f"),
            *("movs r1, #4", "lsls r2, r0, #31", "asrs r2, r2, #31", "1:"),
            *("mov lr, r1", "mov r12, r2", "movs r4, #0", self._point(5, "t0"), *FIND_UNIT),
            ".Lentry:",
            "/* An entry of the batch's matrix, plus p if it is negative, times d or e. */",
            *(f"add r7, sp, #{_ROWS}", "movs r0, #2", "ands r0, r0, r4", "ldrsh r1, [r7, r0]"),
            *("adds r0, #4", "ldrsh r2, [r7, r0]", "movs r0, #4", "ands r0, r0, r4"),
            *("adds r0, #8", "ldr r0, [r7, r0]", "sxth r3, r0", "muls r1, r3, r1"),
            *("asrs r3, r0, #16", "muls r2, r3, r2", "adds r1, r1, r2"),
            *("mov r0, r12", "eors r1, r1, r0", "subs r1, r1, r0", "asrs r2, r1, #31", *signed),
            *(self._point(1, "d"), "lsrs r0, r4, #2", "bcc 1f", self._point(1, "e"), "1:"),
            *("movs r0, r5", "movs r2, r5", self._control("mul"), *WAIT, *START),
            *(f"adds r5, #{self._size}", "adds r4, #2", "cmp r4, lr", "bne .Lentry"),
        ]

    def _residues(self) -> Lines:
        return [
            *self._start("add", "d", "t0", "t1"),
            *self._start("add", "e", "t2", "t3"),
            *self._start("mul", "t0", "d", "x"),
            *self._start("mul", "t1", "e", "x"),
            "/* f is its residue, or that less p, or p itself. g is one of the first two. */",
            *(f"ldr r0, [sp, #{self._at('t0')}]", "ldr r2, .Lk0", f"ldr r1, [sp, #{_F}]"),
            *("lsls r1, r1, #1", "adds r1, #1", "subs r1, r1, r0", "subs r3, r1, r2"),
            *("lsls r3, r3, #30", "asrs r3, r3, #31", "movs r4, r2", "eors r4, r4, r3"),
            *("subs r4, r4, r3", "lsls r1, r1, #31", "asrs r1, r1, #31", "ands r4, r4, r1"),
            *("adds r0, r0, r4", "lsrs r0, r0, #1", f"str r0, [sp, #{_F}]", f"ldr r1, [sp, #{_G}]"),
            *(*WAIT, f"ldr r0, [sp, #{self._at('t1')}]", "eors r1, r1, r0", "lsls r1, r1, #31"),
            *("asrs r1, r1, #31", "ands r1, r1, r2", "subs r0, r0, r1", f"str r0, [sp, #{_G}]"),
        ]
