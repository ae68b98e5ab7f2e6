"""The drop-in unit, by the hooks of c/dropin.c, and what it says of a program that misuses it."""

import ctypes
from dataclasses import replace

import unicorn
from unicorn import arm_const as uc
from unicorn.unicorn_py3.unicorn import uclib

from limbsmith.isa import dropin
from limbsmith.verify.building.image import AssistError, EmulationError
from limbsmith.verify.emulation.architecture import Architecture
from limbsmith.verify.emulation.memory import PAGE, STACK_BYTES, STACK_TOP, Memory
from limbsmith.verify.hooks import add_hook, engine_functions, expect_ok, hook_library, word_fields

MULTIPLY_CYCLES = 32  # of the core beside it
_MOST_REGIONS = 8

_WAIT = "a wait is missing: "
_UNSEEN = "the unit's operation from {start} has not been seen to end"
# In the order of enum fault.
_FAULTS = (
    _WAIT + "it returns, but " + _UNSEEN,
    _WAIT + "{pc} writes the register {register}, but " + _UNSEEN,
    _WAIT + "{pc} reads {address:#x}, where {register} points, but " + _UNSEEN,
    _WAIT + "{pc} writes {address:#x}, where {register} points, but " + _UNSEEN,
    _WAIT + "{pc} releases the stack frame where {register} points, but " + _UNSEEN,
    "{pc} starts the unit with {register} = {address:#x}, but it reaches only aligned words of RAM",
    "{pc} starts the unit with {register} = {address:#x}, which is below sp",
    "{pc} starts the unit with {register} = {address:#x}, which overlaps what the unit writes",
    "{pc} starts the unit on an operand that is too large",
    "{pc} starts the unit with an INVERSE that is not -1 / p",
    "{pc} writes {address:#x} to CTRL, but the unit has no such operation",
    "{pc} accesses the unit at +{address}, but not as a whole register",
)


class _State(ctypes.Structure):
    _fields_ = (
        ("reg_read", ctypes.c_void_p),
        ("emu_stop", ctypes.c_void_p),
        ("code", ctypes.c_char_p),
        *word_fields("code_start sp_register stack_start stack_end multiply_cycles"),
        ("ram", ctypes.c_uint64 * 3 * _MOST_REGIONS),
        ("cycles", ctypes.c_uint64 * 128),
        *word_fields("fault fault_pc fault_address fault_register now done_at busy_cycles"),
        *word_fields("pc next_pc sp_rose running started_by"),
        ("registers_and_ends", ctypes.c_uint64 * (2 * len(dropin.REGISTERS))),
    )


def with_unit(architecture: Architecture) -> Architecture:
    registers = range(dropin.UNIT_START, dropin.UNIT_START + 4 * len(dropin.REGISTERS))
    return replace(architecture, assist=Unit, device=registers)


class Unit:
    def __init__(self, engine: unicorn.Uc, memory: Memory) -> None:
        code, ram, hooks = memory.code(), memory.ram(), hook_library("dropin.c")
        first, last = min(code), max(x + len(y) for x, y in code.items())
        if len(ram) > _MOST_REGIONS or last - first > 1 << 28:
            raise EmulationError("the program's sections lie too far apart for the unit's model")
        text = bytearray(last - first)
        for start, content in code.items():
            text[start - first : start - first + len(content)] = content
        self._image = memory.image
        self._state = state = _State(
            **engine_functions("reg_read emu_stop"),
            code=bytes(text),
            code_start=first,
            sp_register=uc.UC_ARM_REG_SP,
            stack_start=STACK_TOP - STACK_BYTES,
            stack_end=STACK_TOP,
            multiply_cycles=MULTIPLY_CYCLES,
            ram=tuple((span.start, span.stop, host) for span, host in ram.items()),
        )
        for words in range(1, dropin.MOST_WORDS + 1):
            for kind in dropin.UNIT_CODES:
                state.cycles[dropin.control_word(*kind, words)] = dropin.unit_cycles(*kind, words)
        place, accesses = (
            ctypes.addressof(state),
            unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE,
        )
        device = dropin.UNIT_START, PAGE, hooks.unit_read, place, hooks.unit_write, place
        expect_ok(uclib.uc_mmio_map(engine._uch, *device))
        add_hook(engine, unicorn.UC_HOOK_CODE, hooks.unit_instruction, state, first, last - 1)
        for span in ram:
            add_hook(engine, accesses, hooks.unit_access, state, span.start, span.stop - 1)

    @property
    def busy_cycles(self) -> int:
        """Of the last call, without those in which the core had the bus."""
        return int(self._state.busy_cycles)

    @property
    def was_misused(self) -> bool:
        return bool(self._state.fault)

    @property
    def progress(self) -> memoryview:
        """All that a call changes. With it, another engine can take over in the middle of one."""
        return memoryview(self._state).cast("B")[_State.fault.offset :]

    def begin(self) -> None:
        self.progress[:] = bytes(len(self.progress))

    def end(self, returned: bool) -> None:
        state, place = self._state, self._image.place
        if state.fault or (returned and state.running):
            raise AssistError(
                _FAULTS[state.fault].format(
                    pc=f"the instruction at {place(state.fault_pc)}",
                    start=place(state.started_by),
                    register=dropin.REGISTERS[state.fault_register],
                    address=state.fault_address,
                )
            )
