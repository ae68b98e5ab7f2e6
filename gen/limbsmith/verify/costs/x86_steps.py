"""x86-64 instructions as steps, from Capstone's text."""

import re
from collections.abc import Iterator
from functools import cache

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
    registers = tuple(_NAMES[x] for x in re.findall(r"\w+", text) if x in _NAMES)
    if name.endswith("ret") or name in ("ud2", "int3", "hlt"):
        return Step(flow="stop")
    if name == "call" or name.startswith("j"):
        target, conditional = _operand(text), name not in ("call", "jmp")
        return Step(
            flow="call" if name == "call" else "jump", target=target, conditional=conditional
        )
    if name.startswith("push"):
        saved = (Assignment(_NAMES[text], "save", SP),) if text in _NAMES else ()
        return Step((moved(SP, -8), *saved), reads=registers)
    if name.startswith("pop") and name != "popcnt":
        return Step((moved(SP, 8),), writes=registers if text in _NAMES else ())
    if name == "leave":
        return Step((Assignment(SP, "+", "bp", 8),), writes=("bp",))

    operands, touches = text.split(", "), None
    address = _ADDRESS.search(text)
    offset = int(address[3] + address[4], 0) if address and address[3] else 0
    if address and address[1] in _NAMES and name != "nop" and operands[0] != "rsp":
        touches = _NAMES[address[1]], offset
    first, last = _operand(operands[0]), _operand(operands[-1])
    if name == "mov" and _HALF.fullmatch(operands[0]) and isinstance(last, int):
        first = _NAMES[operands[0]]
    if name == "mov" and first == SP and address and address[1] == "rsp" and not address[2]:
        return Step((Assignment(SP, "restore", SP, offset),))
    if name == "cmp" and SP in (first, last) and len(registers) == 2:
        return Step(awaits=registers[first == SP])
    if isinstance(first, str):
        if name == "lea" and address and not address[2] and (base := rip or _operand(address[1])):
            return Step((Assignment(first, "+", base, offset),), touches=touches)
        if last is not None and name in ("mov", "movabs"):
            return Step((Assignment(first, "+", last),))
        if last is not None and name == "add":
            return Step((Assignment(first, "+", first, last),))
        if last is not None and name == "sub":
            return Step((Assignment(first, "-", first, last),))
        if last is not None and name == "and":
            return Step((Assignment(first, "&", first, last),))

    results = {"cmp": 0, "test": 0, "bt": 0, "mulx": 2, "xchg": 2}.get(name, 1)
    writes = tuple(_NAMES[x] for x in operands[:results] if x in _NAMES)
    if _UNNAMED_RESULTS.fullmatch(name):
        writes += ("ax", "cx", "dx", "si", "di", *["bx"] * (name == "cpuid"))
    # A number that is stored may be a function's address.
    stored = (Assignment("stored", "+", last),) if isinstance(last, int) and name == "mov" else ()
    return Step(stored, reads=registers, writes=writes, touches=touches)
