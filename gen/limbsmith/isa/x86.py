"""x86-64 in AT&T syntax, under the System V ABI. CF and OF are separate values."""

import re
from collections.abc import Callable, Sequence

from limbsmith.ir.form import (
    IMMEDIATE,
    MEMORY,
    REGISTER,
    Alu,
    Form,
    Meaning,
    Operand,
    V,
    flag,
    tied,
)
from limbsmith.isa import meanings
from limbsmith.isa.base import Basics, Instruction, MachineIsa, Memory, Place, Pooled, read_integer
from limbsmith.isa.x86_vectors import X86Vectors, read_vector, register_text, x86_vectors


def _signed(value: int) -> int:
    return value - (1 << 64) if value >> 63 == 1 else value


def _fits(value: int, bits: int = 32) -> bool:
    return -(1 << bits - 1) <= _signed(value) < 1 << bits - 1


def _extended(register: Place) -> bool:
    return isinstance(register, str) and register[1].isdigit()


def _immediate(accepts: Callable[[int], bool]) -> Operand:
    return Operand(register=False, immediate=accepts)


def _clear(alu: Alu[V], /, *_: V) -> tuple[V, ...]:
    return (alu.constant(0),) * 3


CF, OF = flag("CF"), flag("OF")
_BOTH = ("CF", "OF")
_SOURCE = Operand(memory=True)
_ANY = Operand(memory=True, immediate=_fits)


def _arithmetic(name: str, meaning: Meaning, carry_in: bool) -> Form:
    return Form(
        f"{name} {{y}}, {{d}}",
        {"x": REGISTER, "y": _ANY} | ({"carry": CF} if carry_in else {}),
        {"d": tied("x"), "carry": CF},
        meaning,
        size=3,
        clobbers=("OF",),
        commutes=("x", "y") if meaning is meanings.add else None,
    )


def _logic(name: str, meaning: Meaning) -> Form:
    operands = {"x": REGISTER, "y": _ANY}, {"d": tied("x")}
    return Form(
        f"{name} {{y}}, {{d}}", *operands, meaning, size=3, clobbers=_BOTH, commutes=("x", "y")
    )


def _shift(name: str, meaning: Meaning) -> Form:
    operands = {"x": REGISTER, "count": IMMEDIATE}, {"d": tied("x")}
    return Form(f"{name} ${{count}}, {{d}}", *operands, meaning, size=4, clobbers=_BOTH)


def _chain(name: str, carry: Operand) -> Form:
    operands = {"x": REGISTER, "y": _SOURCE, "carry": carry}, {"d": tied("x"), "carry": carry}
    return Form(f"{name} {{y}}, {{d}}", *operands, meanings.add, size=6, commutes=("x", "y"))


ADCX, ADOX = _chain("adcxq", CF), _chain("adoxq", OF)
CLEAR = Form("xorl {d:32}, {d:32}", {}, {"d": REGISTER, "cf": CF, "of": OF}, _clear, size=2)
MULX = Form(
    "mulxq {y}, {low}, {high}",
    {"x": Operand(fixed="rdx"), "y": _SOURCE},
    {"low": REGISTER, "high": REGISTER},
    meanings.multiply,
    timing="multiply_long",
    size=5,
)
MUL = Form(
    "mulq {y}",
    {"x": Operand(fixed="rax"), "y": _SOURCE},
    {"low": Operand(tied="x", fixed="rax"), "high": Operand(fixed="rdx")},
    meanings.multiply,
    timing="multiply_long",
    size=3,
    clobbers=_BOTH,
    commutes=("x", "y"),
)
_BASICS = Basics(
    add=_arithmetic("addq", meanings.add, False),
    add_carry=_arithmetic("adcq", meanings.add, True),
    subtract=_arithmetic("subq", meanings.subtract, False),
    subtract_borrow=_arithmetic("sbbq", meanings.subtract, True),
    borrow_mask=Form(
        "sbbq {d}, {d}",
        {"borrow": CF},
        {"d": REGISTER, "out": CF},
        meanings.keeping_flag(meanings.borrow_mask),
        size=3,
        clobbers=("OF",),
    ),
    bit_and=_logic("andq", meanings.bit_and),
    bit_xor=_logic("xorq", meanings.bit_xor),
    bit_or=_logic("orq", meanings.bit_or),
    sign_mask=Form(
        "sarq $63, {d}",
        {"x": REGISTER},
        {"d": tied("x")},
        meanings.sign_mask,
        size=4,
        clobbers=_BOTH,
    ),
    shift_left=_shift("shlq", meanings.shift_left),
    shift_right=_shift("shrq", meanings.shift_right),
    multiply_low=Form(
        "imulq {y}, {d}",
        {"x": REGISTER, "y": _SOURCE},
        {"d": tied("x")},
        meanings.multiply_low,
        timing="multiply",
        size=4,
        clobbers=_BOTH,
        commutes=("x", "y"),
    ),
    select=Form(
        "cmovcq {y}, {d}",
        {"x": REGISTER, "y": _SOURCE, "borrow": CF},
        {"d": tied("x")},
        meanings.select_on_borrow,
        size=4,
    ),
    shift_pair_right=Form(
        "shrdq ${count}, {y}, {d}",
        {"x": REGISTER, "y": REGISTER, "count": IMMEDIATE},
        {"d": tied("x")},
        meanings.shift_pair_right,
        timing="multiply",
        size=5,
        clobbers=_BOTH,
    ),
)
_TO_REGISTER = {"d": REGISTER}
_MOVE = Form("movq {x}, {d}", {"x": REGISTER}, _TO_REGISTER, timing="move", size=3)
_LOAD = Form("movq {x}, {d}", {"x": MEMORY}, _TO_REGISTER, timing="load", size=3)
_STORE = Form("movq {x}, {d}", {"x": REGISTER}, {"d": MEMORY}, timing="store", size=3)
_UNSIGNED = Form(
    "movl ${x}, {d:32}", {"x": _immediate(lambda x: x >> 32 == 0)}, _TO_REGISTER, size=5
)
_SIGNED = Form("movq ${x}, {d}", {"x": _immediate(_fits)}, _TO_REGISTER, size=7)
_WHOLE = Form("movabsq ${x}, {d}", {"x": IMMEDIATE}, _TO_REGISTER, size=10)
_LEA = Form(
    "leaq {offset}({x}), {d}",
    {"x": REGISTER, "offset": _immediate(_fits)},
    _TO_REGISTER,
    meanings.add_low,
    size=3,
)
_PUSH = Form("pushq {x}", {"x": REGISTER}, {"d": MEMORY}, timing="transfer", size=1, writeback=-1)
_POP = Form("popq {d}", {"x": MEMORY}, _TO_REGISTER, timing="transfer", size=1, writeback=1)
_RETURN = Form("ret", {}, {}, timing="jump", size=1)


_NAMES = ("rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "rsp", *(f"r{i}" for i in range(8, 16)))


class X86(MachineIsa):
    basics, word_bits, word_bytes = _BASICS, 64, 8
    arguments = ("rdi", "rsi", "rdx", "rcx")
    saved = ("rbx", "rbp", "r12", "r13", "r14", "r15")
    result, stack_pointer = "rax", "rsp"
    call = Form("call SYMBOL({label})", {}, {}, timing="call", size=5, clobbers=_BOTH)
    call_bytes, page_bytes = 8, 4096
    vectors: X86Vectors | None

    def __init__(self, has_adx: bool, vectors: str = "") -> None:
        self.has_adx, self.vectors = has_adx, x86_vectors(vectors)

    def forms(self) -> list[Form]:
        copies = [_MOVE, _LOAD, _STORE, _UNSIGNED, _SIGNED, _WHOLE, _LEA]
        return [
            *_BASICS.forms(),
            *[ADCX, ADOX, MULX] * self.has_adx,
            CLEAR,
            MUL,
            *copies,
            self.call,
            _RETURN,
        ]

    def read_place(self, text: str, operand: Operand, style: str) -> Place | None:
        if operand.bits and text.startswith(("%", "CONSTANT")):
            return read_vector(text, operand)
        if match := re.fullmatch(r"CONSTANT\(\w+,(0x[0-9a-f]{1,16})\)", text):
            return Pooled(int(match[1], 16))
        if match := re.fullmatch(r"(.*)\(%(\w+)\)", text):
            offset = read_integer(match[1] or "0")
            known = offset is not None and abs(offset) < 1 << 31 and match[2] in _NAMES
            return Memory(match[2], offset or 0) if known else None
        if text.startswith("%"):
            return next((x for x in _NAMES if self.place_text(x, operand, style) == text), None)
        if operand.memory != text.startswith("$"):  # elsewhere the form's syntax has the sign
            return None
        value = read_integer(text.removeprefix("$"))
        return value % (1 << 64) if value is not None and -(1 << 63) <= value < 1 << 64 else None

    def read_transfer(self, mnemonic: str, operands: str) -> Instruction | None:
        register = operands.removeprefix("%")
        if register == operands or register not in _NAMES or register == "rsp":
            return None
        return {"pushq": self.enter([register])[0], "popq": self.leave([register])[0]}.get(mnemonic)

    def copy(self, destination: Place, source: Place) -> Instruction:
        if isinstance(source, int):
            form = _UNSIGNED if source >> 32 == 0 else _SIGNED if _fits(source) else _WHOLE
        elif isinstance(destination, Memory):
            form = _STORE
        else:
            form = _MOVE if isinstance(source, str) else _LOAD
        return Instruction(form, (source,), (destination,))

    def address(self, destination: str, base: str, offset: int) -> list[Instruction]:
        if not offset:
            return [self.copy(destination, base)]
        return [Instruction(_LEA, (base, offset % (1 << 64)), (destination,))]

    def enter(self, saved: Sequence[str]) -> list[Instruction]:
        return [Instruction(_PUSH, (x,), (Memory("rsp", -8),)) for x in saved]

    def leave(self, saved: Sequence[str]) -> list[Instruction]:
        pops = [Instruction(_POP, (Memory("rsp", 0),), (x,)) for x in reversed(saved)]
        return [*pops, Instruction(_RETURN, (), ())]

    def size(self, instruction: Instruction) -> int:
        form, inputs, outputs = instruction.form, instruction.inputs, instruction.outputs
        if form in (CLEAR, _UNSIGNED, _POP, _PUSH):  # no REX prefix, unless the register needs one
            return form.size + _extended(inputs[0] if form is _PUSH else outputs[0])
        if form is _LEA:
            base, offset = inputs
            assert isinstance(base, str) and isinstance(offset, int)
            return form.size + _address_bytes(Memory(base, _signed(offset)))
        if form in (_BASICS.shift_left, _BASICS.shift_right):
            return form.size - (inputs[1] == 1)
        size = self.vectors.size(instruction) if form.bits and self.vectors else form.size
        for place, operand in zip((*inputs, *outputs), form.inputs + form.outputs, strict=False):
            if isinstance(place, Memory):
                size += _address_bytes(place)
            elif isinstance(place, Pooled):
                size += 4
            elif isinstance(place, int) and operand is _ANY:
                size += 1 if _fits(place, 8) else 4 - (outputs[0] == "rax")
        return size

    def place_text(self, place: Place, operand: Operand, style: str) -> str:
        if isinstance(place, Memory):
            return f"{place.offset or ''}(%{place.base})"
        if isinstance(place, Pooled):
            return f"CONSTANT({place})"
        if isinstance(place, int):
            value = _signed(place) if _fits(place) else place
            return f"{'$' if operand.register else ''}{value if abs(value) < 4096 else hex(value)}"
        if operand.bits:
            return register_text(place, operand)
        if style == "32":
            return f"%{place}d" if _extended(place) else f"%e{place[1:]}"
        return f"%{place}"


def _address_bytes(place: Memory) -> int:
    """What an address adds to the ModRM byte: a SIB byte and a displacement."""
    short = -128 <= place.offset < 128
    bare = place.offset == 0 and place.base not in ("rbp", "r13")
    return (place.base in ("rsp", "r12")) + (0 if bare else 1 if short else 4)
