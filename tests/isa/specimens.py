"""Instructions of every form, with each kind of place in each operand that allows it."""

import itertools
from random import Random

from limbsmith.isa import aapcs
from limbsmith.isa.arm import Thumb2
from limbsmith.isa.base import Instruction, Memory, Pooled
from limbsmith.isa.thumb1 import Thumb1
from limbsmith.isa.x86 import X86

CALLEE = "callee"
X86_REGISTERS = ("rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", *(f"r{i}" for i in range(8, 16)))
ARM_REGISTERS = (*aapcs.REGISTERS[:13], "lr")
PARKING = tuple(f"s{i}" for i in range(16))

_DRAWS = 8  # of registers, for each kind of place
_SMALL = (0, 1, 7, 8, 127, 128, 255, 256, 0x3FC, 0xFFFF, 0xFF00FF, 0xAB00AB00, 0xF000000F)
_LARGE = (
    2**31 - 1,
    2**31,
    0xFF000000,
    2**32 - 1,
    2**32,
    2**63,
    2**64 - 2**31,
    2**64 - 129,
    2**64 - 128,
    2**64 - 1,
)


def _mnemonic(form):
    return form.syntax.split()[0]


def _registers(isa, form):
    if isinstance(isa, X86):
        return X86_REGISTERS
    reaches_high = not isinstance(isa, Thumb1) or _mnemonic(form) in ("mov", "add")
    return ARM_REGISTERS if reaches_high else ARM_REGISTERS[:8]


def _immediates(isa, form, name, operand):
    """Where a form takes any immediate, these are the ones that its encoding has."""
    if name == "count":
        return [1, 2, 15, 16, 17, isa.word_bits // 2, isa.word_bits - 2, isa.word_bits - 1]
    values = [x for x in (*_SMALL, *_LARGE) if x >> isa.word_bits == 0 and operand.immediate(x)]
    if isinstance(isa, X86):
        return values
    if isinstance(isa, Thumb1):
        return [x for x in values if x < 256]
    halfword = _mnemonic(form) in ("movw", "movt")
    return [x for x in values if (x < 2**16 if halfword else isa.encodes(x))]


def _addresses(isa):
    if isinstance(isa, X86):
        bases, offsets = ("rsp", "rbp", "r12", "r13", "rdx", "rax"), (0, -8, 120, 128, -136)
        return [Memory(*x) for x in itertools.product(bases, offsets)]
    last = {"sp": isa.stack_reach - 4, "r0": 4 * isa.reach - 4, "r7": 4 * isa.reach - 4}
    if not isinstance(isa, Thumb1):
        last |= {"r8": 128, "lr": 1024}
    return [Memory(base, x) for base, end in last.items() for x in (0, 4, 124, end)]


def _choices(isa, form, name, operand):
    """None stands for a register that is yet to be drawn."""
    if operand.flag or operand.fixed:
        return [operand.flag or operand.fixed]
    found = [None] * _DRAWS * operand.register
    if operand.immediate:
        found += _immediates(isa, form, name, operand)
    if operand.memory:
        found += _addresses(isa)
        if name in form.input_names:
            found += [Pooled(x % 2**isa.word_bits) for x in (0xFEDCBA9887654321, 0x80010001)]
    return found


def _placed(isa, form, chosen, random):
    """Draw the registers, often from so few that operands coincide, until they are legal."""
    while True:
        pool = _registers(isa, form)
        pool = random.sample(pool, random.choice((2, 3, len(pool))))
        places = [random.choice(pool) if x is None else x for x in chosen]
        inputs, outputs = places[: len(form.inputs)], places[len(form.inputs) :]
        outputs = [
            x if tie is None else inputs[tie] for x, tie in zip(outputs, form.ties, strict=True)
        ]
        clash = len(set(outputs)) < len(outputs) or any(inputs[i] in outputs for i in form.apart)
        # A register less itself and the borrow is written as the mask is, and is read as that.
        is_mask = form is isa.basics.subtract_borrow and inputs[0] == inputs[1] == outputs[0]
        if not clash and not is_mask:
            return Instruction(form, inputs, outputs)


def _of_form(isa, form, random):
    if form is isa.call:
        return [Instruction(form, (), (), CALLEE)]
    if _mnemonic(form) == "vmov":
        pairs = zip(itertools.cycle(ARM_REGISTERS), PARKING)
        return [isa.copy(*x) for pair in pairs for x in (pair, pair[::-1])]
    if isinstance(isa, Thumb1) and form.syntax in ("add {d}, {x}, {y}", "sub {d}, {x}, {y}"):
        return []  # they take only sp: see _with_stack_pointer
    operands = zip(form.input_names + form.output_names, form.inputs + form.outputs, strict=True)
    choices = [_choices(isa, form, *x) for x in operands]
    rows = range(max(map(len, choices), default=1))
    return [_placed(isa, form, [x[i % len(x)] for x in choices], random) for i in rows]


def _with_stack_pointer(isa):
    sp, register = isa.stack_pointer, isa.arguments[1]
    moves = [(sp, sign * x) for x in (8, 504, 512, 1024) for sign in (1, -1)]
    moves += [(register, x) for x in (0, 4, 1020, 1024, 5000)]
    return [x for destination, offset in moves for x in isa.address(destination, sp, offset)]


def _transfers(isa, random):
    if isinstance(isa, X86):
        return [*isa.enter(X86_REGISTERS), *isa.leave(X86_REGISTERS)]
    found = [*isa.enter(isa.saved), *isa.leave(isa.saved), *isa.enter(["lr"]), *isa.leave(["lr"])]
    pools = [ARM_REGISTERS[:8], ARM_REGISTERS][: 1 if isinstance(isa, Thumb1) else 2]
    for pool, count in itertools.product(pools, (1, 2, 3, 5, 7)):
        base, *registers = random.sample(pool, count + 1)
        if count > 1 or not isinstance(isa, Thumb2) or {base, *registers} <= aapcs.LOW:
            found += [aapcs.multiple(form, registers) for form in (aapcs.PUSH, aapcs.POP)]
            found += [isa.transfer(isa.ascending(registers), base, load) for load in (True, False)]
    return found


def specimens(isa):
    random = Random(1)
    of_forms = [x for form in isa.forms() for x in _of_form(isa, form, random)]
    return [*of_forms, *_with_stack_pointer(isa), *_transfers(isa, random)]
