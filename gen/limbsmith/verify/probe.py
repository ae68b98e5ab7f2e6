"""Loads the hooks of c/probe.c, which are compiled for this machine once in each process."""

import ctypes
import tempfile
from enum import IntEnum
from functools import cache
from pathlib import Path

import unicorn
from unicorn.unicorn_py3.unicorn import uclib

from limbsmith.errors import InternalError, MissingToolError
from limbsmith.verify.architecture import IT_BITS
from limbsmith.verify.cpu import Cpu
from limbsmith.verify.memory import MIRROR, RETURN, STACK_BYTES, STACK_TOP
from limbsmith.verify.toolchain import HOST, BuildError, find_toolchain

C_FOLDER = Path(__file__).with_name("c")

_STACK_START = STACK_TOP - STACK_BYTES
_LAST_ADDRESS = 2**64 - 1

Region = tuple[int, int, bool]  # start, end, whether it may be written


class Stop(IntEnum):
    RUNNING = 0
    OUT_OF_FUEL = 1
    STRAY_READ = 2
    STRAY_WRITE = 3
    BELOW_SP = 4
    MARK_BRANCH = 5
    MARK_ACCESS = 6


def _words(names: str) -> list[tuple[str, type[ctypes.c_uint64]]]:
    return [(name, ctypes.c_uint64) for name in names.split()]


class _State(ctypes.Structure):
    _fields_ = (
        ("reg_read", ctypes.c_void_p),
        ("reg_write", ctypes.c_void_p),
        ("emu_stop", ctypes.c_void_p),
        ("stack", ctypes.c_void_p),
        ("program", ctypes.c_char_p),
        *_words("sp_register it_register it_bits exit program_start"),
        *_words("stack_start stack_end region_count"),
        ("regions", ctypes.c_uint64 * 3 * 8),
        *_words("fuel mark stop address pc events hash block_end lowest_sp sp dip"),
    )


@cache
def _library() -> ctypes.CDLL:
    toolchain = find_toolchain(HOST)
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        built, library = Path(scratch, "probe.o"), Path(scratch, "probe.so")
        try:
            toolchain.compile(
                C_FOLDER / "probe.c",
                built,
                ["-O2", "-fPIC", "-ffreestanding", "-fno-stack-protector"],
            )
            toolchain.link_library([built], library)
            return ctypes.CDLL(str(library))
        except (BuildError, OSError) as error:
            raise MissingToolError(
                f"{toolchain.version} cannot build a library that this Python loads: {error}\n"
                "  Choose another compiler with LIMBSMITH_TOOLCHAIN, or another folder with TMPDIR."
            ) from error


def host_has_adx() -> bool:
    return bool(_library().probe_host_has_adx())


def _expect_ok(status: int) -> None:
    if status:
        raise InternalError(f"Unicorn refused a hook: {unicorn.UcError(status)}")


class Probe:
    """Limits how long a CPU runs. With `traced` it also follows each instruction and access."""

    def __init__(self, cpu: Cpu, *, traced: bool) -> None:
        self.cpu = cpu
        self.state = _State(
            reg_read=ctypes.cast(uclib.uc_reg_read, ctypes.c_void_p),
            reg_write=ctypes.cast(uclib.uc_reg_write, ctypes.c_void_p),
            emu_stop=ctypes.cast(uclib.uc_emu_stop, ctypes.c_void_p),
            stack=ctypes.addressof(ctypes.c_char.from_buffer(cpu.memory.stack)),
            sp_register=cpu.architecture.sp,
            it_register=cpu.architecture.it_register,
            it_bits=IT_BITS,
            exit=RETURN,
            stack_start=_STACK_START,
            stack_end=cpu.entry_sp,
        )
        hooks = _library()
        self._hook(unicorn.UC_HOOK_BLOCK, hooks.probe_block if traced else hooks.probe_burn)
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
        for i, region in enumerate(regions):
            self.state.regions[i][:] = region

    def start(self, fuel: int, mark: int = 0) -> None:
        state = self.state
        state.fuel, state.mark = fuel, mark
        state.stop = state.events = state.hash = state.block_end = 0
        state.lowest_sp = state.sp = state.dip = self.cpu.entry_sp

    def _device(self, start: int, size: int, read: object, write: object) -> None:
        engine, state = self.cpu.engine._uch, ctypes.addressof(self.state)
        _expect_ok(uclib.uc_mmio_map(engine, start, size, read, state, write, state))

    def _hook(self, kind: int, callback: object, first: int = 0, last: int = _LAST_ADDRESS) -> None:
        # The binding's own hook_add takes only Python functions.
        engine, state = self.cpu.engine._uch, ctypes.addressof(self.state)
        handle, span = ctypes.c_size_t(), map(ctypes.c_uint64, (first, last))
        _expect_ok(uclib.uc_hook_add(engine, ctypes.byref(handle), kind, callback, state, *span))
