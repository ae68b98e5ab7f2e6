"""What ARM state, Thumb-2 and Thumb-1 share: the ABI, memory forms and operand syntax."""

import re
from collections.abc import Sequence

from limbsmith.ir.form import IMMEDIATE, MEMORY, REGISTER, Form, Operand, flag
from limbsmith.isa import meanings
from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place, Pooled, read_integer

CARRY = flag("C")
REGISTERS = (*(f"r{i}" for i in range(13)), "sp", "lr", "pc")
_OPERANDS = frozenset(REGISTERS[:-1])
_SCRATCH_FPU = frozenset(f"s{i}" for i in range(16))  # a callee must save the others
LOW = frozenset(REGISTERS[:8])

MOVE = Form("mov {d}, {x}", {"x": REGISTER}, {"d": REGISTER}, timing="move")
LOAD = Form("ldr {d}, {x}", {"x": MEMORY}, {"d": REGISTER}, timing="load")
STORE = Form("str {x}, {d}", {"x": REGISTER}, {"d": MEMORY}, timing="store")
_OFFSET = {"x": REGISTER, "y": IMMEDIATE}, {"d": REGISTER}
PLUS = Form("add {d}, {x}, {y}", *_OFFSET, meanings.add_low)
MINUS = Form("sub {d}, {x}, {y}", *_OFFSET, meanings.subtract_low)
PUSH = Form("push {{{list}}}", {}, {}, timing="transfer", writeback=-1)
POP = Form("pop {{{list}}}", {}, {}, timing="transfer", writeback=1)
LOAD_MANY = Form("ldm {base}!, {{{list}}}", {}, {}, timing="transfer", writeback=1)
STORE_MANY = Form("stm {base}!, {{{list}}}", {}, {}, timing="transfer", writeback=1)
RETURN = Form("bx lr", {}, {}, timing="jump")


def multiple(form: Form, registers: Sequence[str], base: str = "sp") -> Instruction:
    """Return a multiple transfer. The lowest register always has the lowest address."""
    ordered = sorted(registers, key=REGISTERS.index)
    start = -4 * len(ordered) if form is PUSH else 0
    places = [Memory(base, start + 4 * i) for i in range(len(ordered))]
    if form in (POP, LOAD_MANY):
        return Instruction(form, places, ordered)
    return Instruction(form, ordered, places)


class Aapcs(MachineIsa):
    word_bits, word_bytes = 32, 4
    has_transfers = inverted_borrow = True
    arguments = REGISTERS[:4]
    saved = (*REGISTERS[4:12], "lr")
    link = ("lr",)
    result, stack_pointer = "r0", "sp"
    call = Form("bl {label}", {}, {"link": REGISTER}, timing="call", clobbers=("C",))
    pool = Form(".ltorg", {}, {}, timing="none")
    pool_island = Form("b 1f\n.ltorg\n1:", {}, {}, timing="jump")

    def forms(self) -> list[Form]:
        return [*self.basics.forms(), MOVE, LOAD, STORE, RETURN, self.call, self.pool]

    def read_place(self, text: str, operand: Operand, style: str) -> Place | None:
        if match := re.fullmatch(r"\[(\w+)(?:,#(-?\w+))?\]", text):
            offset = read_integer(match[2] or "0")
            return (
                Memory(match[1], offset) if offset is not None and match[1] in _OPERANDS else None
            )
        if text[0] not in "#=":
            return text if text in _OPERANDS or (style == "any" and text in _SCRATCH_FPU) else None
        value = read_integer(text[1:])
        if value is None or value >> 32:
            return None
        return Pooled(value) if text[0] == "=" else value

    def read_transfer(self, mnemonic: str, operands: str) -> Instruction | None:
        form = {"push": PUSH, "pop": POP, "ldm": LOAD_MANY, "stm": STORE_MANY}.get(mnemonic)
        match = re.fullmatch(r"(?:(\w+)!,)?\{([\w,]+)\}", operands)
        if not form or not match or (match[1] is None) != (form in (PUSH, POP)):
            return None
        base, names = match[1] or "sp", match[2].split(",")
        allowed = set(REGISTERS if form is POP else REGISTERS[:-1]) - {"sp", base}
        if base not in REGISTERS[:-1] or len(allowed & set(names)) < len(names):
            return None
        return multiple(form, names, base)

    def enter(self, saved: Sequence[str]) -> list[Instruction]:
        return [multiple(PUSH, saved)] if saved else []

    def leave(self, saved: Sequence[str]) -> list[Instruction]:
        pops = [multiple(POP, ["pc" if x == "lr" else x for x in saved])] if saved else []
        return pops if "lr" in saved else [*pops, Instruction(RETURN, (), ())]

    def ascending(self, registers: Sequence[str]) -> list[str]:
        return sorted(registers, key=REGISTERS.index)

    def transfer(self, registers: Sequence[str], base: str, load: bool) -> Instruction | None:
        numbers = [REGISTERS.index(x) for x in registers]
        if base == "sp" or base in registers or numbers != sorted(set(numbers)):
            return None
        return multiple(LOAD_MANY if load else STORE_MANY, registers, base)

    def text(self, instruction: Instruction) -> str:
        if instruction.form.timing != "transfer":
            return super().text(instruction)
        names = [x for x in (*instruction.inputs, *instruction.outputs) if isinstance(x, str)]
        base = instruction.addresses()[0].base
        return instruction.form.syntax.format(list=", ".join(names), base=base)

    def place_text(self, place: Place, operand: Operand, style: str) -> str:
        if isinstance(place, Memory):
            return f"[{place.base}, #{place.offset}]" if place.offset else f"[{place.base}]"
        if isinstance(place, Pooled):
            return f"={place.value:#010x}"
        if isinstance(place, int):
            return f"#{place if place < 4096 else hex(place)}"
        return place
