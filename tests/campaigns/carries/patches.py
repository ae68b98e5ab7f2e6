"""Patches a built program so that one instruction sees no carry."""

import io
import re
import stat
from dataclasses import replace

from elftools.elf.elffile import ELFFile

from limbsmith.verify.building.image import Image

# adcx and adox have no twin without a carry, so they move here, behind code that clears the flag.
ROOM = "room_for_a_mutant"
ROOM_SOURCE = f"""\
    .text
    .globl {ROOM}
    .type {ROOM}, @function
{ROOM}:
    .fill 64, 1, 0xc3
    .section .note.GNU-stack, "", @progbits
"""
_CLEAR = {
    "adcx": bytes.fromhex("f8"),  # clc
    # Below the red zone: pushfq; andq $~0x800, (%rsp); popfq
    "adox": bytes.fromhex("488d642480 9c 48812424fff7ffff 9d 488da42480000000"),
}
# A compiler takes a carry into a register with these; each gives this value when there is none.
_SETS = {"setb": 0, "seta": 0, "seto": 0, "setae": 1}
_MUTABLE = re.compile(rf"(adc|adox|sbb|sbc|rsc).*|{'|'.join(_SETS)}")


def is_mutable(place):
    return bool(_MUTABLE.fullmatch(place.instruction.split()[0]))


def _jump(source, target):
    return b"\xe9" + (target - source - 5).to_bytes(4, "little", signed=True)


def _x86_patches(code, text, address, room):
    name = text.split()[0]
    if clear := _CLEAR.get(name[:4]):
        at = room + len(clear)
        if "rip" in text:
            distance = int.from_bytes(code[-4:], "little", signed=True) + address - at
            code = code[:-4] + distance.to_bytes(4, "little", signed=True)
        back = _jump(at + len(code), address + len(code))
        return {address: _jump(address, room).ljust(len(code), b"\x90"), room: clear + code + back}
    prefixes = re.match(rb"[\x3e\x66\x40-\x4f]*", code)[0]
    opcode, *rest = code[len(prefixes) :]
    if name in _SETS:
        return {address: prefixes + bytes([0xC6, rest[1] & 0xC7, *rest[2:], _SETS[name]])}
    twin = 0 if name.startswith("adc") else 5 << 3  # add or sub, in bits 3 to 5
    if opcode >= 0x80:
        return {address: prefixes + bytes([opcode, rest[0] & 0xC7 | twin, *rest[1:]])}
    return {address: prefixes + bytes([opcode & 0xC7 | twin, *rest])}


def _arm_patch(code, text, *, thumb):
    word, name = int.from_bytes(code, "little"), text[:3]
    if not thumb:
        word = word & ~(15 << 21) | {"adc": 4, "sbc": 2, "rsc": 3}[name] << 21
    elif len(code) == 4:
        word = word & ~(15 << 5) | {"adc": 8, "sbc": 13}[name] << 5
    else:
        word = {"adc": 0x1800, "sbc": 0x1A00}[name] | (word >> 3 & 7) << 6 | (word & 7) * 9
    return word.to_bytes(len(code), "little")


def _patches(image, address, size, text, isa):
    section = next(x for x in image.sections if 0 <= address - x.address < len(x.data))
    code = section.data[address - section.address :][:size]
    if isa == "x86-64":
        return _x86_patches(code, text, address, image.address(ROOM))
    thumb = image.symbols[image.function_at(address)[0]] & 1
    return {address: _arm_patch(code, text, thumb=thumb)}


def _patched(data, start, patches):
    content = bytearray(data)
    for address, code in patches.items():
        if 0 <= address - start < len(data):
            content[address - start : address - start + len(code)] = code
    return bytes(content)


class Patcher:
    """On x86-64 the program must hold ROOM."""

    def __init__(self, program):
        self._program = program
        if program.native:
            self._native = Image.from_elf(program.executable)
            self._file = program.executable.read_bytes()
            segments = ELFFile(io.BytesIO(self._file)).iter_segments("PT_LOAD")
            (code,) = (x for x in segments if x["p_flags"] & 1)
            self._file_start = code["p_vaddr"] - code["p_offset"]

    def mutant(self, site, *others):
        """Only the latest native mutant can be run, and only ARM code can have several changes."""
        program = self._program
        for other in others:
            program = Patcher(program).mutant(other)
        image = program.image
        change = site.size, program.place(site.address).instruction, program.subject.target.isa
        patches = _patches(image, site.address, *change)
        sections = [replace(x, data=_patched(x.data, x.address, patches)) for x in image.sections]
        program = replace(program, image=replace(image, sections=sections))
        if not program.native:
            return program
        name, start = image.function_at(site.address)
        address = self._native.address(name) + site.address - start
        path = program.executable.with_name("mutant")
        path.unlink(missing_ok=True)
        patches = _patches(self._native, address, *change)
        path.write_bytes(_patched(self._file, self._file_start, patches))
        path.chmod(stat.S_IRWXU)
        return replace(program, native=replace(program.native, path=path))
