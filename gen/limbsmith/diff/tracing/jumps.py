"""Where an instruction may send control, from Capstone's text."""

import re
from collections.abc import Iterator

from limbsmith.diff.building.places import Places

AWAY = 0  # stands for a return, and for any other target that is computed

_CONDITION = "(?:eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)"
_CALL = re.compile(rf"(?:notrack )?call|blx?{_CONDITION}?")
_X86_JUMP = re.compile(r"(?:notrack |bnd |repz? )?(?:jmp|ret|ud2|(j\w+|loop\w*))(?: .*)?")
_ARM_JUMP = re.compile(
    rf"(?:(cbn?z)|(?:b|bx|tb[bh]|udf)({_CONDITION})?)(?:\.w)? .*"
    rf"|(?:pop|ldm(?:ia|ib|da|db)?|ldr|mov|add|sub)({_CONDITION})?(?:\.w)? (?:pc,.*|.*pc\}})"
)
_TARGET = re.compile(r"(?:^|#)(0x[0-9a-f]+)$")
_CHUNK = 256  # bytes that are decoded at a time


def is_call(mnemonic: str) -> bool:
    return bool(_CALL.fullmatch(mnemonic))


def jumps_in(places: Places, span: range) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yield the end of each jump in a run of code, and its ways. A call is taken to return."""
    for at, size, mnemonic, text in places.listing(span):
        line, end = f"{mnemonic} {text}".strip(), at + size
        if mnemonic.startswith("rep") and "ret" not in line:
            yield end, (at, end)
        elif jump := _X86_JUMP.fullmatch(line) or _ARM_JUMP.fullmatch(line):
            direct = not text.startswith("pc") and _TARGET.search(text)
            target = int(direct[1], 16) if direct else AWAY
            yield end, (target, end) if any(jump.groups()) else (target,)


def block_at(places: Places, start: int, limit: int) -> tuple[int, ...]:
    """Return the ways on from the code at `start`. It runs up to a jump, or else up to `limit`."""
    span = range(start, min(limit, start + _CHUNK))
    if jump := next(jumps_in(places, span), None):
        return jump[1]
    listing = places.listing(span)
    return (listing[-1][0] + listing[-1][1],) if listing else (AWAY,)
