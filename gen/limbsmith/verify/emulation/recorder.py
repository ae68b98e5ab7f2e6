"""A CPU whose hooks, in c/recorder.c, count the blocks that run and the calls that are made."""

import ctypes
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import unicorn
from unicorn.arm_const import UC_ARM_REG_CPSR

from limbsmith.verify.building.image import EmulationError
from limbsmith.verify.emulation.architecture import IT_BITS, Architecture
from limbsmith.verify.emulation.cpu import Cpu
from limbsmith.verify.emulation.memory import RETURN, Memory
from limbsmith.verify.hooks import add_hook, engine_functions, hook_library, word_fields

_MOST_EDGES, _SLOTS, _MOST_WATCHED = 1 << 16, 1 << 17, 64
_TOO_MANY_BLOCKS, _TOO_MANY_EDGES = 1, 2
_THUMB_BIT = 0x20  # of the CPSR


class _Edge(ctypes.Structure):
    _fields_ = word_fields("source target count lowest_sp status watched")


class _State(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("reg_read", "reg_write", "mem_read", "emu_stop")),
        *word_fields("sp_register link_register status_register it_register it_bits exit"),
        *word_fields("watched_count"),
        ("watched", ctypes.c_uint64 * _MOST_WATCHED),
        *word_fields("blocks_left stop last branches addresses resume"),
        ("calls", ctypes.c_uint64 * _MOST_WATCHED),
        *word_fields("edge_count"),
        ("slots", ctypes.c_uint32 * _SLOTS),
        ("edges", _Edge * _MOST_EDGES),
    )


class Step(NamedTuple):
    """From one block to the next. A block's key is its address << 16 | its size."""

    source: int  # 0 before the first block
    target: int  # RETURN << 16 after the last
    times: int
    lowest_sp: int  # on entry to the target
    thumb: bool  # of the target


class Recording(NamedTuple):
    returned: int
    clobbered: tuple[str, ...]
    steps: list[Step]
    calls: dict[str, int]  # of each watched function, but for those from within a watched one
    branch_hash: int
    memory_hash: int  # 0 unless addresses are traced


class Recorder:
    def __init__(
        self,
        architecture: Architecture,
        memory: Memory,
        *,
        trace_memory: bool = False,
        watched: Sequence[str] = (),
    ) -> None:
        self._cpu, self._watched = Cpu(architecture, memory, probed=True), watched
        has_two_states = architecture.link is not None and not architecture.thumb_only
        self._state = state = _State(
            **engine_functions("reg_read reg_write mem_read emu_stop"),
            sp_register=architecture.sp,
            link_register=architecture.link or 0,
            status_register=UC_ARM_REG_CPSR if has_two_states else 0,
            it_register=architecture.it_register,
            it_bits=IT_BITS,
            exit=RETURN,
            watched_count=len(watched),
        )
        for i, symbol in enumerate(watched):
            address = memory.image.address(symbol)
            state.watched[i] = address if address in memory.image.functions else address & ~1
        hooks = hook_library("recorder.c")
        add_hook(self._cpu.engine, unicorn.UC_HOOK_BLOCK, hooks.recorder_block, state)
        if trace_memory:
            accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
            add_hook(self._cpu.engine, accesses, hooks.recorder_access, state)

    @property
    def assist(self) -> object:
        return self._cpu.assist

    @property
    def entry_sp(self) -> int:
        return self._cpu.entry_sp

    def call(
        self,
        entry: int,
        words: Sequence[int],
        presets: Mapping[int, int] | None = None,
        *,
        max_blocks: int,
    ) -> Recording:
        state, thumb_only = self._state, self._cpu.architecture.thumb_only
        start, end = _State.stop.offset, _State.edges.offset
        ctypes.memset(ctypes.addressof(state) + start, 0, end - start)
        state.blocks_left = max_blocks
        try:
            returned, clobbered = self._cpu.call(entry, words, presets)
        except EmulationError as error:
            if state.stop == _TOO_MANY_BLOCKS:
                raise EmulationError(f"no return after {max_blocks} basic blocks") from error
            if state.stop == _TOO_MANY_EDGES:
                raise EmulationError(f"it has over {_MOST_EDGES} pairs of blocks") from error
            raise
        steps = [
            Step(x.source, x.target, x.count, x.lowest_sp, thumb_only or x.status & _THUMB_BIT != 0)
            for x in state.edges[: state.edge_count]
        ]
        calls = dict(zip(self._watched, state.calls, strict=False))
        return Recording(returned, clobbered, steps, calls, state.branches, state.addresses)
