"""x86-64 instructions as steps, from Capstone's text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

import capstone

from limbsmith.verify.costs.steps import SP, Assignment, Convention, Operand, Step, moved

_ARGUMENTS = ("di", "si", "dx", "cx", "r8", "r9")
SYSTEM_V = Convention(8, _ARGUMENTS, (*_ARGUMENTS, "ax", "r10", "r11"), 8, 128)

# Every width of a register has the name of its low 16 bits, or its number.
_NAMES = {
    **{x: f"{c}x" for c in "abcd" for x in (f"r{c}x", f"e{c}x", f"{c}x", f"{c}l", f"{c}h")},
    **{x: n for n in ("si", "di", "bp", "sp") for x in (f"r{n}", f"e{n}", n, f"{n}l")},
    **{f"r{i}{width}": f"r{i}" for i in range(8, 16) for width in ("", "d", "w", "b")},
}
_WHOLE = re.compile(r"r[a-z]{2}|r\d+")
_HALF = re.compile(r"e[a-z]{2}|r\d+d")
_NUMBER = re.compile(r"-?(?:0x[0-9a-f]+|\d+)")
_ADDRESS = re.compile(r"\[(\w+)( \+ r[\w*]+)?(?: ([+-]) (0x[0-9a-f]+|\d+))?\]")
_UNNAMED_RESULTS = re.compile(r"i?mul|i?div|c[dqw]\w+|cpuid|rep.*|(?:stos|movs|lods)[bwdq]")
_OPERATORS: dict[str, Literal["+", "-", "&"]] = {"add": "+", "sub": "-", "and": "&"}


def x86_steps(code: bytes, start: int) -> Iterator[tuple[int, int, Step]]:
    """Yield each instruction's address, size and step."""
    decoder = capstone.Cs(capstone.CS_ARCH_X86, capstone.CS_MODE_64)
    for address, size, mnemonic, text in decoder.disasm_lite(code, start):
        rip = address + size if mnemonic == "lea" and "rip" in text else 0
        yield address, size, _step(mnemonic.removeprefix("notrack "), text, rip)


def _operand(text: str) -> Operand | None:
    if _NUMBER.fullmatch(text):
        return int(text, 0)
    return _NAMES.get(text) if _WHOLE.fullmatch(text) else None


@cache
def _step(name: str, text: str, rip: int) -> Step:
    return (
        _control(name, text) or _stack(name, text) or _value(name, text, rip) or _other(name, text)
    )


def _registers(text: str) -> tuple[str, ...]:
    return tuple(_NAMES[x] for x in re.findall(r"\w+", text) if x in _NAMES)


def _offset(address: re.Match[str]) -> int:
    return int(address[3] + address[4], 0) if address[3] else 0


def _touches(name: str, text: str) -> tuple[str, int] | None:
    """Return the base and the displacement of the instruction's address."""
    address = _ADDRESS.search(text)
    if not address or address[1] not in _NAMES or name == "nop" or text.startswith("rsp, "):
        return None
    return _NAMES[address[1]], _offset(address)


def _control(name: str, text: str) -> Step | None:
    if name.endswith("ret") or name in ("ud2", "int3", "hlt"):
        return Step(flow="stop")
    if name == "call":
        return Step(flow="call", target=_operand(text))
    if name.startswith("j"):
        return Step(flow="jump", target=_operand(text), conditional=name != "jmp")
    return None


def _stack(name: str, text: str) -> Step | None:
    registers, operands = _registers(text), text.split(", ")
    if name.startswith("push"):
        saved = (Assignment(_NAMES[text], "save", SP),) if text in _NAMES else ()
        return Step((moved(SP, -8), *saved), reads=registers)
    if name.startswith("pop") and name != "popcnt":
        return Step((moved(SP, 8),), writes=registers if text in _NAMES else ())
    if name == "leave":
        return Step((Assignment(SP, "+", "bp", 8),), writes=("bp",))
    first, last, address = _operand(operands[0]), _operand(operands[-1]), _ADDRESS.search(text)
    if name == "mov" and first == SP and address and address[1] == "rsp" and not address[2]:
        return Step((Assignment(SP, "restore", SP, _offset(address)),))
    if name == "cmp" and SP in (first, last) and len(registers) == 2:
        return Step(awaits=registers[first == SP])
    return None


def _value(name: str, text: str, rip: int) -> Step | None:
    operands, address = text.split(", "), _ADDRESS.search(text)
    first, last = _operand(operands[0]), _operand(operands[-1])
    if name == "mov" and _HALF.fullmatch(operands[0]) and isinstance(last, int):
        first = _NAMES[operands[0]]
    if not isinstance(first, str):
        return None
    if name == "lea" and address and not address[2] and (base := rip or _operand(address[1])):
        return Step((Assignment(first, "+", base, _offset(address)),), touches=_touches(name, text))
    if last is not None and name in ("mov", "movabs"):
        return Step((Assignment(first, "+", last),))
    if last is not None and name in _OPERATORS:
        return Step((Assignment(first, _OPERATORS[name], first, last),))
    return None


def _other(name: str, text: str) -> Step:
    operands = text.split(", ")
    results = {"cmp": 0, "test": 0, "bt": 0, "mulx": 2, "xchg": 2}.get(name, 1)
    writes = tuple(_NAMES[x] for x in operands[:results] if x in _NAMES)
    if _UNNAMED_RESULTS.fullmatch(name):
        writes += ("ax", "cx", "dx", "si", "di", *["bx"] * (name == "cpuid"))
    # A number that is stored may be a function's address.
    last = _operand(operands[-1])
    stored = (Assignment("stored", "+", last),) if isinstance(last, int) and name == "mov" else ()
    return Step(stored, reads=_registers(text), writes=writes, touches=_touches(name, text))
