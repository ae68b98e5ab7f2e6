"""Finds the code that a function reaches, and which instruction sets each flag that is tested."""

from collections.abc import Iterator
from typing import NamedTuple

import capstone

from limbsmith.diff.guide.arm_flags import arm_effect
from limbsmith.diff.guide.flags import Effect
from limbsmith.diff.guide.x86_flags import x86_effect
from limbsmith.verify.arm.decoder import arm_decoder
from limbsmith.verify.building.image import Image
from limbsmith.verify.emulation.architecture import Architecture

_CHUNK_BYTES = 4096


class Instruction(NamedTuple):
    address: int
    size: int
    effect: Effect
    setter: int | None = None  # the address of the sum whose flags it tests, where that is plain


class Code:
    """Follows direct jumps and calls. The targets of the others are added once they have run."""

    def __init__(self, image: Image, architecture: Architecture) -> None:
        self._image, self._architecture = image, architecture
        self._decoded: dict[int, Instruction] = {}
        self._reached: set[int] = set()

    def reach(self, entry: int) -> list[Instruction]:
        """Return the instructions that are new, by address, without their tests of fixed flags."""
        found, waiting = [], [entry]
        while waiting:
            address = waiting.pop()
            if address in self._reached or not (instruction := self._at(address)):
                continue
            self._reached.add(address)
            found.append(instruction)
            effect = instruction.effect
            if effect.target is not None:
                waiting.append(effect.target)
            if effect.goes_on and not self._is_far_jump(instruction):
                waiting.append(address + instruction.size)
        return list(_linked(sorted(found)))

    def _is_far_jump(self, instruction: Instruction) -> bool:
        """Thumb-1 jumps far with bl, and constants may follow."""
        target, image = instruction.effect.target, self._image
        if not instruction.effect.calls or target is None or target in image.functions:
            return False
        return image.function_at(target) == image.function_at(instruction.address)

    def _at(self, address: int) -> Instruction | None:
        if address not in self._decoded:
            self._decoded |= {x.address: x for x in self._decode(address)}
        return self._decoded.get(address)

    def _decode(self, start: int) -> Iterator[Instruction]:
        image, architecture = self._image, self._architecture
        section = next((x for x in image.sections if 0 <= start - x.address < len(x.data)), None)
        if section is None:
            return
        code = section.data[start - section.address :][:_CHUNK_BYTES]
        if architecture.link is None:
            decoder = capstone.Cs(capstone.CS_ARCH_X86, capstone.CS_MODE_64)
            for address, size, name, text in decoder.disasm_lite(code, start):
                yield Instruction(address, size, x86_effect(name, text, address + size))
            return
        function = image.function_at(start)
        thumb = architecture.thumb_only or bool(image.symbols.get(function[0], 0) & 1)
        for address, size, name, text in arm_decoder(thumb=thumb).disasm_lite(code, start):
            # The next function may be in the other state, and an IT block must be decoded whole.
            cut = name.startswith("it") and address - start > _CHUNK_BYTES - 20
            if address != start and (cut or address in image.functions):
                return
            yield Instruction(address, size, arm_effect(name, text, thumb=thumb))


def _linked(instructions: list[Instruction]) -> Iterator[Instruction]:
    targets = {x.effect.target for x in instructions}
    setters: dict[str, int | None] = {}
    fixed: set[str] = set()
    follows = None
    for address, size, effect, _ in instructions:
        if address != follows:
            setters = {}
        if address != follows or address in targets:
            fixed = set()
        follows = address + size if effect.goes_on else None

        read = set(effect.test.flags) - fixed if effect.test else set()
        if effect.tests_sum:
            yield Instruction(address, size, effect, address)
        elif read:
            yield Instruction(address, size, effect, setters.get(min(read)))
        else:
            yield Instruction(address, size, effect._replace(test=None) if effect.test else effect)
        setters |= dict.fromkeys(effect.sets, address if effect.sum else None)
        fixed = fixed - set(effect.sets) | set(effect.fixes)
