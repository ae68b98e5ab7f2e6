"""Capstone's decoders for ARM and Thumb code, of any profile."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import capstone

_Decoded = TypeVar("_Decoded")


def arm_decoder(*, thumb: bool) -> capstone.Cs:
    return _ThumbDecoder() if thumb else capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_ARM)


class _ThumbDecoder(capstone.Cs):  # type: ignore[misc]
    """Only the M profile has `msr control`, and only the others `blx label`: they take turns."""

    def __init__(self) -> None:
        super().__init__(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB)

    def disasm(self, code: bytes, offset: int) -> Iterator[capstone.CsInsn]:
        return self._in_turns(super().disasm, lambda x: x.size, code, offset)

    def disasm_lite(self, code: bytes, offset: int) -> Iterator[tuple[int, int, str, str]]:
        return self._in_turns(super().disasm_lite, lambda x: x[1], code, offset)

    def _in_turns(
        self,
        decode: Callable[[bytes, int], Iterator[_Decoded]],
        size: Callable[[_Decoded], int],
        code: bytes,
        address: int,
    ) -> Iterator[_Decoded]:
        done = stops = 0
        while done < len(code) and stops < 2:
            for instruction in decode(code[done:], address + done):
                done, stops = done + size(instruction), 0
                yield instruction
            stops += 1
            if done < len(code):
                self.mode ^= capstone.CS_MODE_MCLASS
