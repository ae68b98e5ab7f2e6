"""The address space of an emulated program. Several CPUs may share one."""

import ctypes
import mmap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import unicorn

from limbsmith.verify.building.image import EmulationError, Image

PAGE = 0x1000
STACK_TOP, STACK_BYTES = 0x3F000000, 0x40000
BUFFERS, BUFFERS_BYTES = 0x3F100000, 0xE00000
RETURN = 0x3FF80000  # the address to which the outermost call returns
MIRROR = 0x40000000  # added to an address in a mirrored program when it is read as data

_PAINT = b"\xa5"
_CLEAN_STACK = _PAINT * STACK_BYTES
_DATA = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE
_CODE = unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC


@dataclass(frozen=True)
class _Region:
    address: int
    protection: int
    data: mmap.mmap | memoryview


def _host_address(region: _Region) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(region.data))


def _program_regions(image: Image) -> list[_Region]:
    """Return the image as runs of pages with equal rights."""
    pages: dict[int, int] = {}
    for s in image.sections:
        for page in range(s.address & -PAGE, s.address + len(s.data), PAGE):
            pages[page] = pages.get(page, 0) | (_DATA if s.writable else _CODE)
    regions = []
    for start, protection in sorted(pages.items()):
        if pages.get(start - PAGE) == protection:
            continue
        end = start
        while pages.get(end) == protection:
            end += PAGE
        data = mmap.mmap(-1, end - start)
        for s in image.sections:
            low, high = max(start, s.address), min(end, s.address + len(s.data))
            if low < high:
                data[low - start : high - start] = s.data[low - s.address : high - s.address]
        regions.append(_Region(start, protection, data))
    return regions


class _TlbEntry(Protocol):
    paddr: int
    perms: int


class Memory:
    """Host memory that Unicorn uses in place, so that Python reads and writes it by slicing."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.stack = mmap.mmap(-1, STACK_BYTES + PAGE)  # the last page holds stack arguments
        self.stack[:STACK_BYTES] = _CLEAN_STACK
        stack = memoryview(self.stack)
        self.buffers = mmap.mmap(-1, BUFFERS_BYTES)
        self._program = _program_regions(image)
        self._mirrored = range(0)
        self._regions = [
            *self._program,
            _Region(STACK_TOP - STACK_BYTES, _DATA, stack[:STACK_BYTES]),
            _Region(STACK_TOP, _DATA, stack[STACK_BYTES:]),
            _Region(BUFFERS, _DATA, self.buffers),
            _Region(RETURN, _CODE, mmap.mmap(-1, PAGE)),
        ]

    def map_into(self, cpu: unicorn.Uc) -> None:
        try:
            for region in self._regions:
                host = _host_address(region)
                cpu.mem_map_ptr(region.address, len(region.data), region.protection, host)
        except unicorn.UcError as error:
            raise EmulationError(f"the program overlaps the stack at {STACK_TOP:#x}") from error
        cpu.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
        cpu.hook_add(unicorn.UC_HOOK_TLB_FILL, self._fill_tlb)

    def code(self) -> dict[int, bytes]:
        """Return each run of the program's pages that can be executed, by its address."""
        runs = (x for x in self._program if x.protection & unicorn.UC_PROT_EXEC)
        return {x.address: bytes(x.data) for x in runs}

    def ram(self) -> dict[range, int]:
        """Return where the host has each run of writable addresses."""
        return {
            range(x.address, x.address + len(x.data)): _host_address(x)
            for x in self._regions
            if x.protection & unicorn.UC_PROT_WRITE
        }

    def mirror_constants(self) -> tuple[range, bytes]:
        """Send loads from the longest run of read-only pages to a device at MIRROR above.

        Return their addresses and contents. Instructions still come from the pages themselves.
        """
        region = max((x for x in self._program if x.protection == _CODE), key=lambda x: len(x.data))
        self._mirrored = range(region.address, region.address + len(region.data))
        return self._mirrored, bytes(region.data)

    def _fill_tlb(
        self, _: unicorn.Uc, address: int, access: int, entry: _TlbEntry, __: object
    ) -> bool:
        """Say that the stack and the buffers hold no code, which makes stores 7 times as fast.

        Elsewhere Unicorn's slow path applies the region's own rights.
        """
        data = -STACK_BYTES <= address - STACK_TOP < PAGE or 0 <= address - BUFFERS < BUFFERS_BYTES
        entry.paddr, entry.perms = address, _DATA if data else unicorn.UC_PROT_ALL
        if address in self._mirrored:
            if access == unicorn.UC_MEM_READ:
                entry.paddr, entry.perms = address + MIRROR, unicorn.UC_PROT_READ
            else:
                entry.perms = unicorn.UC_PROT_WRITE | unicorn.UC_PROT_EXEC
        return True

    def save_variables(self) -> list[bytes]:
        """Return the contents of the program's writable pages."""
        return [bytes(x.data) for x in self._program if x.protection == _DATA]

    def restore_variables(self, saved: Sequence[bytes]) -> None:
        writable = (x for x in self._program if x.protection == _DATA)
        for region, content in zip(writable, saved, strict=True):
            region.data[:] = content

    def used_stack(self) -> bytes:
        """Return what lies on the stack, from the deepest byte written since the last wipe."""
        return self.stack[:STACK_BYTES].lstrip(_PAINT)

    def wipe_stack(self) -> int:
        """Repaint what was written since the last wipe, and return how deep that went."""
        depth = PAGE
        while not _CLEAN_STACK.startswith(memoryview(self.stack)[: STACK_BYTES - depth]):
            depth *= 2  # ends at STACK_BYTES, a power of two
        used = len(self.stack[STACK_BYTES - depth : STACK_BYTES].lstrip(_PAINT))
        self.stack[STACK_BYTES - used : STACK_BYTES] = _PAINT * used
        return used
