"""The multiply-accumulate extension, by the hook of c/mac.c. Its tst takes a cycle, as any does."""

import ctypes
from dataclasses import replace

import unicorn
from unicorn import arm_const as uc

from limbsmith.verify.emulation.architecture import Architecture
from limbsmith.verify.emulation.memory import Memory
from limbsmith.verify.hooks import add_hook, engine_functions, hook_library, word_fields

_MODE_REGISTER = uc.UC_ARM_REG_D15  # ARMv6-M has no FPU, so no program can reach it
_NUMBERED = [getattr(uc, f"UC_ARM_REG_R{i}") for i in range(15)]


class _State(ctypes.Structure):
    _fields_ = (
        ("reg_read", ctypes.c_void_p),
        ("reg_write", ctypes.c_void_p),
        ("code", ctypes.c_char_p),
        *word_fields("start"),
        ("registers", ctypes.c_uint64 * len(_NUMBERED)),
        *word_fields("flags_register mode_register while_off mend_at mended mended_value"),
    )


def with_mac(architecture: Architecture) -> Architecture:
    saved = {**architecture.saved, "the mode bit of CONTROL": _MODE_REGISTER}
    return replace(architecture, saved=saved, assist=_attach)


def _attach(engine: unicorn.Uc, memory: Memory) -> list[_State]:
    return [_watch(engine, start, code) for start, code in memory.code().items()]


def _watch(engine: unicorn.Uc, start: int, code: bytes) -> _State:
    state = _State(
        **engine_functions("reg_read reg_write"),
        code=code + bytes(2),
        start=start,
        registers=tuple(_NUMBERED),
        flags_register=uc.UC_ARM_REG_APSR_NZCV,
        mode_register=_MODE_REGISTER,
    )
    hook = hook_library("mac.c").mac_instruction
    add_hook(engine, unicorn.UC_HOOK_CODE, hook, state, start, start + len(code) - 1)
    return state
