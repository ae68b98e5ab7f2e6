"""ARM and Thumb instructions as steps, from Capstone's text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from limbsmith.verify.arm.decoder import arm_decoder
from limbsmith.verify.costs.steps import SP, Assignment, Convention, Operand, Step, moved

AAPCS = Convention(4, ("r0", "r1", "r2", "r3"), ("r0", "r1", "r2", "r3", "ip", "lr"), 0, 0)

# Only arithmetic takes an s, or bls would read as a call.
_KNOWN = re.compile(
    r"(?:(mov[wt]?|mvn|addw?|subw?|rsb|lsl|bic)s??"
    r"|(v?push|v?pop|v?(?:ld|st)m(?:ia|ib|da|db)?|ldrd?|adr|blx|bl|bx|b|cbn?z|tb[bh]|udf|trap))"
    r"(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?(?:\.w)?"
)
_REGISTER = re.compile(r"\b(?:r\d+|sb|sl|fp|ip|sp|lr|pc)\b")
_NO_RESULT = ("str", "vst", "cmp", "cmn", "tst", "teq", "pld", "msr")
_TWO_RESULTS = ("ldrd", "umull", "umlal", "umaal", "smull", "smlal", "vmov")
_WRITE_BACK = re.compile(r"\[(\w+)(?:, ([^\]]+))?\](?:!|, (.+))")
_NUMBER = re.compile(r"#(-?(?:0x[0-9a-f]+|\d+))")
_OPERATORS: dict[str, Literal["+", "-", "<<"]] = {"add": "+", "sub": "-", "lsl": "<<"}


def arm_steps(code: bytes, start: int, *, thumb: bool) -> Iterator[tuple[int, int, Step]]:
    """Yield each instruction's address, size and step."""
    for address, size, mnemonic, text in arm_decoder(thumb=thumb).disasm_lite(code, start):
        pc = 0
        if "pc" in text or mnemonic.startswith("adr"):
            pc = address + (4 if thumb else 8)
            pc &= ~3 if "#" in text else ~0
        yield address, size, _step(mnemonic, text, pc)


@cache
def _step(mnemonic: str, text: str, pc: int) -> Step:
    known = _KNOWN.fullmatch(mnemonic)
    name = (known[1] or known[2]) if known else ""
    step = _control(name, text) or _list(name, text) or _value(name, text, pc)
    step = step or _other(mnemonic, text)
    if "pc" in step.writes:
        returns = name == "pop" or SP in _REGISTER.findall(text)
        step = step._replace(flow="stop" if returns else "jump")
    elif step.assignments and step.assignments[0].register == "pc":
        step = step._replace(flow="stop" if text == "pc, lr" else "jump", target="pc")
    return step._replace(conditional=step.conditional or bool(known and known[3]))


def _operand(text: str, pc: int = 0) -> Operand | None:
    if number := _NUMBER.fullmatch(text):
        return int(number[1], 0)
    return pc if text == "pc" else text if _REGISTER.fullmatch(text) else None


def _control(name: str, text: str) -> Step | None:
    if name in ("udf", "trap") or (name, text) == ("bx", "lr"):
        return Step(flow="stop")
    if name in ("b", "bx", "bl", "blx", "cbz", "cbnz", "tbb", "tbh"):
        return Step(
            flow="call" if name in ("bl", "blx") else "jump",
            target=_operand(text.rpartition(", ")[2]),
            conditional=name.startswith("cb"),
        )
    return None


def _list(name: str, text: str) -> Step | None:
    if not name.removeprefix("v").startswith(("push", "pop", "ldm", "stm")):
        return None
    base, _, listed = text.partition("{")
    registers = tuple(listed.rstrip("}").split(", "))
    size = sum(8 if x.startswith("d") else 4 for x in registers)
    size *= -1 if name.endswith(("push", "da", "db")) else 1
    changes = (moved(base.partition("!")[0] or SP, size),) if "!" in base or not base else ()
    if "pop" in name or "ldm" in name:
        # Loading pc with the other registers is a return, also through a frame pointer.
        others = tuple(x for x in registers if x != "pc")
        return Step(changes, writes=others, flow="stop" if "pc" in registers else "on")
    return Step(changes, reads=registers)


def _value(name: str, text: str, pc: int) -> Step | None:
    register, _, rest = text.partition(", ")
    if name == "ldr" and (literal := re.fullmatch(r"\[pc(?:, #(\S+))?\]", rest)):
        return Step((Assignment(register, "load", pc, int(literal[1] or "0", 0)),))
    parts = rest.split(", ")
    if len(parts) == 2 and all(map(_NUMBER.fullmatch, (parts[0], f"#{parts[1].lstrip('#')}"))):
        return None  # a number with its rotation spelt out
    operands = [x for part in parts if (x := _operand(part, pc)) is not None]
    if len(operands) != len(parts) or len(parts) > 2:
        return None
    first, last = operands[0] if parts[1:] else _operand(register, pc), operands[-1]
    assignment = None
    if first is not None and name[:3] in _OPERATORS:
        assignment = Assignment(register, _OPERATORS[name[:3]], first, last)
    elif first is not None and name == "rsb":
        assignment = Assignment(register, "-", last, first)
    elif first is not None and name == "bic" and isinstance(last, int):
        assignment = Assignment(register, "&", first, ~last)
    elif name in ("mov", "movw", "adr"):
        assignment = Assignment(register, "+", last, pc if name == "adr" else 0)
    elif name == "mvn":
        assignment = Assignment(register, "-", -1, last)
    elif name == "movt":
        assignment = Assignment(register, "top", register, last)
    return Step((assignment,)) if assignment else None


def _other(mnemonic: str, text: str) -> Step:
    registers = tuple(_REGISTER.findall(text))
    results = 0 if mnemonic.startswith(_NO_RESULT) else 1 + mnemonic.startswith(_TWO_RESULTS)
    writes = tuple(x for x in text.split(", ")[:results] if _REGISTER.fullmatch(x))
    changes: tuple[Assignment, ...] = ()
    if back := _WRITE_BACK.search(text):
        distance = _operand(back[2] or back[3] or "")
        if isinstance(distance, int):
            changes = (moved(back[1], distance),)
        else:
            writes += (back[1],)
    return Step(changes, reads=registers, writes=writes)
