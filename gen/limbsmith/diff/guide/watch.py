"""Watches the carries and conditions of the code that a CPU runs, with the hook in c/watch.h."""

import ctypes
from collections.abc import Iterator
from typing import get_args

import unicorn
from unicorn.arm_const import UC_ARM_REG_APSR_NZCV

from limbsmith.diff.guide.flags import Arithmetic, Shift, Source
from limbsmith.diff.guide.sites import Code, Instruction
from limbsmith.verify.emulation.cpu import Cpu
from limbsmith.verify.hooks import add_hook, engine_functions, word_fields

_CARRY, _NO_CARRY, _THROUGH, _ZERO, _ONES, _NOT_LESS, _LESS = (1 << i for i in range(7))
_AIMS, _MOST_UNKNOWN, _PLAIN = 7, 64, 1
_FLAGS = "nzcv"
_X86_MASKS, _ARM_MASKS = (1 << 7, 1 << 6, 1, 1 << 11), (1 << 31, 1 << 30, 1 << 29, 1 << 28)
# The goals of each kind of sum, whether or not anything tests its flags.
_GOALS = {
    **dict.fromkeys(("add", "sub"), _CARRY | _NO_CARRY | _ZERO | _ONES),
    "equal": _ZERO,
}
_AIMS_OF_FLAG = {
    "n": _LESS | _NOT_LESS,
    "z": _ZERO,
    "c": _CARRY | _NO_CARRY,
    "v": _CARRY | _NO_CARRY,
}


class _Source(ctypes.Structure):
    _fields_ = word_fields("base scaled scale number in_memory shift places")


class _Goal(ctypes.Structure):
    _fields_ = (("distance", ctypes.c_double), *word_fields("nearest turn hits last_hit attempts"))


class _Watched(ctypes.Structure):
    _fields_ = (
        *word_fields("truth tests_sum setter aims kind bits carry_mask goals_mask"),
        *((name, _Source) for name in "xy"),
        *word_fields("open urgent active"),
        ("ways", ctypes.c_uint64 * 2),
        *word_fields("run turns hash first_hash varied bits_seen"),
        ("flip", ctypes.c_double),
        ("goals", _Goal * _AIMS),
    )


class _State(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("reg_read", "mem_read")),
        *word_fields("flags_register"),
        ("flag_masks", ctypes.c_uint64 * 4),
        *word_fields("carry_is_borrow start size"),
        ("slots", ctypes.POINTER(ctypes.c_uint32)),
        ("watched", ctypes.POINTER(_Watched)),
        *word_fields("count unknown_count"),
        ("unknown", ctypes.c_uint64 * _MOST_UNKNOWN),
        *word_fields("runs kept keep stale focus focus_first focus_turn reached"),
        ("focused", ctypes.c_uint64 * 5),
    )


class Watch:
    """Cases are numbered from 1 as they are kept; 0 is none."""

    def __init__(self, cpu: Cpu, entry: int, hook: object) -> None:
        image, x86 = cpu.memory.image, cpu.architecture.link is None
        start = min(x.address for x in image.sections)
        end = max(x.address + len(x.data) for x in image.sections if not x.writable)
        self._code, self._masks = Code(image, cpu.architecture), _X86_MASKS if x86 else _ARM_MASKS
        self._numbers: dict[int | None, int] = {None: 0}
        self._sites: list[Instruction] = []
        self.state = _State(
            **engine_functions("reg_read mem_read"),
            flags_register=cpu.architecture.flags[0] if x86 else UC_ARM_REG_APSR_NZCV,
            flag_masks=self._masks,
            carry_is_borrow=x86,
            start=start,
            size=end - start,
            slots=(ctypes.c_uint32 * (end - start))(),
            watched=(_Watched * 1)(),
        )
        self._add(entry if x86 else entry & ~1)
        add_hook(cpu.engine, unicorn.UC_HOOK_CODE, hook, self.state, start, end)

    def decode_the_rest(self) -> None:
        """Take in the code that the last call reached through a pointer."""
        state = self.state
        for address in state.unknown[: state.unknown_count]:
            self._add(address)
            state.slots[address - state.start] = state.slots[address - state.start] or _PLAIN
        state.unknown_count = 0

    def sites(self) -> Iterator[tuple[Instruction, tuple[int, int]]]:
        """Yield each site that follows the data, with a case for false and one for true."""
        watched = self.state.watched
        compared = any(watched[i].varied for i in range(1, self.state.count + 1))
        for site in self._sites:
            own = watched[self._numbers[site.address]]
            setter, ways = watched[own.setter], (own.ways[0], own.ways[1])
            # A sum that never varied counts a loop or tests a size, unless it may be a rare carry.
            steady = compared and setter.first_hash and not setter.varied
            if not (steady and (all(ways) or (not own.carry_mask and setter.bits_seen > 1))):
                yield site, ways

    def nearest_cases(self) -> list[int]:
        """Return the case that came nearest to each way that some site has yet to go."""
        setters = (self.state.watched[i] for i in range(1, self.state.count + 1))
        goals = (x.goals[i] for x in setters if x.urgent for i in range(_AIMS) if x.urgent >> i & 1)
        return sorted({x.nearest for x in goals if x.nearest and not x.hits})

    def _add(self, entry: int) -> None:
        state = self.state
        found = [x for x in self._code.reach(entry) if x.address - state.start < state.size]
        wanted = [x for x in found if x.effect.test or x.effect.sum]
        if wanted:
            grown = (_Watched * (1 + state.count + len(wanted)))()
            ctypes.memmove(grown, state.watched, (1 + state.count) * ctypes.sizeof(_Watched))
            state.watched, state.stale = grown, True
        for instruction in found:
            state.slots[instruction.address - state.start] = _PLAIN
        for instruction in wanted:
            state.count += 1
            self._numbers[instruction.address] = state.count
            state.slots[instruction.address - state.start] += state.count
            self._describe(instruction, state.watched[state.count])
        self._sites = sorted([*self._sites, *(x for x in wanted if x.effect.test)])

    def _describe(self, instruction: Instruction, watched: _Watched) -> None:
        test, total = instruction.effect.test, instruction.effect.sum
        if test:
            watched.truth, watched.tests_sum = test.truth, instruction.effect.tests_sum
            watched.setter = self._numbers[instruction.setter]
            for flag in test.flags.replace("v", "") if "n" in test.flags else test.flags:
                watched.aims |= _AIMS_OF_FLAG[flag]
        if total:
            watched.kind, watched.bits = 1 + get_args(Arithmetic).index(total.kind), total.bits
            watched.x, watched.y = _c_source(total.x), _c_source(total.y)
            watched.goals_mask = _GOALS.get(total.kind, 0) | _THROUGH * bool(total.carry and test)
            if total.carry:
                watched.carry_mask = self._masks[_FLAGS.index(total.carry)]


def _c_source(source: Source) -> _Source:
    *fields, shift, places = source
    return _Source(*fields, get_args(Shift).index(shift), places)
