"""Watches an emulated call through the hooks of c/probe.c."""

import ctypes
import mmap
from enum import IntEnum

import unicorn
from unicorn.unicorn_py3.unicorn import uclib

from limbsmith.verify.emulation.architecture import IT_BITS
from limbsmith.verify.emulation.cpu import Cpu
from limbsmith.verify.emulation.memory import MIRROR, RETURN, STACK_BYTES, STACK_TOP
from limbsmith.verify.hooks import (
    LAST_ADDRESS,
    add_hook,
    engine_functions,
    expect_ok,
    hook_library,
    word_fields,
)

_STACK_START = STACK_TOP - STACK_BYTES
JUMP_BYTES, ACCESS_BYTES = 32, 16  # in a log; see c/probe.h

Region = tuple[int, int, bool]  # start, end, whether it may be written


class Stop(IntEnum):
    RUNNING = 0
    OUT_OF_FUEL = 1
    STRAY_READ = 2
    STRAY_WRITE = 3
    BELOW_SP = 4
    MARK_BRANCH = 5
    MARK_ACCESS = 6


class _Region(ctypes.Structure):
    _fields_ = word_fields("start end writable")


class _Stray(ctypes.Structure):
    _fields_ = word_fields("pc address sp")


class _State(ctypes.Structure):
    _fields_ = (
        ("reg_read", ctypes.c_void_p),
        ("reg_write", ctypes.c_void_p),
        ("emu_stop", ctypes.c_void_p),
        ("stack", ctypes.c_void_p),
        ("program", ctypes.c_char_p),
        ("regions", ctypes.POINTER(_Region)),
        ("jumps", ctypes.c_void_p),
        ("accesses", ctypes.c_void_p),
        *word_fields("room sp_register it_register it_bits exit program_start"),
        *word_fields("stack_start stack_end unit_start unit_end"),
        *word_fields("region_count red_zone tolerant watched watched_bits"),
        *word_fields("fuel mark stop address pc events hash block_end lowest_sp sp dip"),
        *word_fields("jump_count access_count watched_value changed_at"),
        ("strays", _Stray * (Stop.BELOW_SP + 1)),
    )


def host_has_adx() -> bool:
    return bool(hook_library("probe.c").probe_host_has_adx())


class Probe:
    """Follows a CPU's jumps, and limits its run. With `traced`, also each access and sp."""

    def __init__(self, cpu: Cpu, *, traced: bool) -> None:
        self.cpu = cpu
        self.state = _State(
            **engine_functions("reg_read reg_write emu_stop"),
            stack=ctypes.addressof(ctypes.c_char.from_buffer(cpu.memory.stack)),
            sp_register=cpu.architecture.sp,
            it_register=cpu.architecture.it_register,
            it_bits=IT_BITS,
            exit=RETURN,
            stack_start=_STACK_START,
            stack_end=cpu.entry_sp,
            unit_start=cpu.architecture.device.start,
            unit_end=cpu.architecture.device.stop,
        )
        hooks = hook_library("probe.c")
        self._start = hooks.probe_start
        self._start.argtypes = ctypes.POINTER(_State), ctypes.c_uint64, ctypes.c_uint64
        self.block_hook = hooks.probe_block if traced else hooks.probe_jump
        self._hook(unicorn.UC_HOOK_BLOCK, self.block_hook)
        if traced:
            self._hook(unicorn.UC_HOOK_CODE, hooks.probe_instruction)
            self._watch_accesses(hooks)

    def _watch_accesses(self, hooks: ctypes.CDLL) -> None:
        """The stack and the program's constants are devices; hooks see the rest."""
        pages, self.state.program = self.cpu.memory.mirror_constants()
        self.state.program_start = pages.start
        self.cpu.engine.mem_unmap(_STACK_START, STACK_BYTES)
        self._device(_STACK_START, STACK_BYTES, hooks.probe_stack_read, hooks.probe_stack_write)
        self._device(MIRROR + pages.start, len(pages), hooks.probe_program_read, None)
        accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
        self._hook(accesses, hooks.probe_access, last=_STACK_START - 1)
        self._hook(accesses, hooks.probe_access, first=STACK_TOP, last=MIRROR + pages.start - 1)
        self._hook(accesses, hooks.probe_access, first=MIRROR + pages.stop)

    def permit(self, regions: list[Region]) -> None:
        """Name the memory, other than the stack, that a traced call may touch."""
        self.state.region_count = len(regions)
        self.state.regions = (_Region * len(regions))(*(_Region(*x) for x in regions))

    def surroundings(self, words: int) -> list[Region]:
        """Return what any call with so many words of arguments may touch, besides its operands."""
        architecture, sections = self.cpu.architecture, self.cpu.memory.image.sections
        start, end = (
            min(x.address for x in sections),
            max(x.address + len(x.data) for x in sections),
        )
        # Arguments that have no register lie above sp, and are the callee's to overwrite.
        stacked = max(0, words - len(architecture.arguments)) * architecture.word_bytes
        return_address = self.cpu.entry_sp, STACK_TOP, False  # on x86-64
        device = architecture.device.start, architecture.device.stop, True
        return [(start, end, False), return_address, (STACK_TOP, STACK_TOP + stacked, True), device]

    def describe(self, why: Stop, place: str | None) -> str:
        """Say what the first stray access of a kind does. `place` is by an operand."""
        stray = self.state.strays[why]
        if why == Stop.BELOW_SP:
            return (
                f"reaches {stray.sp - stray.address} bytes below sp, where an interrupt may write"
            )
        if not place and abs(stray.address - STACK_TOP) < 1024:
            place = (
                f"its caller's stack, {stray.address - self.cpu.entry_sp} bytes above sp on entry"
            )
        verb = "write" if why == Stop.STRAY_WRITE else "read"
        return f"{verb}s {place or f'address {stray.address:#x}'}, which it may not {verb}"

    def start(self, fuel: int, mark: int = 0) -> None:
        self._start(self.state, fuel, mark)

    def keep_log(self, events: int) -> None:
        """Keep the first so many jumps and accesses of each call."""
        self._logs = [mmap.mmap(-1, events * size) for size in (JUMP_BYTES, ACCESS_BYTES)]
        places = (ctypes.addressof(ctypes.c_char.from_buffer(x)) for x in self._logs)
        self.state.jumps, self.state.accesses = places
        self.state.room = events

    def log(self) -> tuple[bytes, bytes]:
        """Return the last call's jumps and its accesses."""
        (jumps, accesses), state = self._logs, self.state
        return jumps[: state.jump_count * JUMP_BYTES], accesses[: state.access_count * ACCESS_BYTES]

    def _device(self, start: int, size: int, read: object, write: object) -> None:
        engine, state = self.cpu.engine._uch, ctypes.addressof(self.state)
        expect_ok(uclib.uc_mmio_map(engine, start, size, read, state, write, state))

    def _hook(self, kind: int, callback: object, first: int = 0, last: int = LAST_ADDRESS) -> None:
        add_hook(self.cpu.engine, kind, callback, self.state, first, last)
