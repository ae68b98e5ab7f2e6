"""An emulated processor that is driven from C."""

import ctypes
import time
from collections.abc import Mapping

import unicorn
from unicorn import x86_const

from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.running.frame import Caller
from limbsmith.spec.target import Target
from limbsmith.verify.emulation.architecture import Architecture, x86_64
from limbsmith.verify.emulation.cpu import Cpu
from limbsmith.verify.emulation.memory import RETURN, STACK_BYTES, STACK_TOP, Memory
from limbsmith.verify.emulation.runner import architecture_of
from limbsmith.verify.hooks import add_hook, engine_functions, hook_library, word_fields

_MOST_REGISTERS = 32
_DIRECTION_FLAG = 0x400
_ENGINE_FUNCTIONS = "emu_start emu_stop reg_read_batch reg_write_batch context_restore"
_SLICE_SECONDS = 0.05  # Python, and so Ctrl-C, gets its turn about this often


def emulated_architecture(target: Target) -> Architecture:
    """Portable C may be built with any flags, so it gets the newest model."""
    return x86_64(adx=True) if target.isa == "c" else architecture_of(target)


def caller_library() -> ctypes.CDLL:
    return hook_library(str(C_FOLDER / "emulated_caller.c"))


class _Registers(ctypes.Structure):
    _fields_ = (
        ("count", ctypes.c_uint64),
        ("numbers", ctypes.c_int * _MOST_REGISTERS),
        ("values", ctypes.c_uint64 * _MOST_REGISTERS),
        ("places", ctypes.c_void_p * _MOST_REGISTERS),
    )

    def name(self, numbers: list[int]) -> None:
        self.count, self.numbers[: len(numbers)] = len(numbers), numbers
        self.places[:] = [ctypes.addressof(self.values) + 8 * i for i in range(_MOST_REGISTERS)]


class _State(ctypes.Structure):
    """`struct machine` of c/emulated_caller.c."""

    _fields_ = (
        *((name, ctypes.c_void_p) for name in _ENGINE_FUNCTIONS.split()),
        *((name, ctypes.c_void_p) for name in ("engine", "reset_state", "stack")),
        *word_fields("exit argument_registers pushes_return cleared_flags"),
        ("before", _Registers),
        ("after", _Registers),
        ("fillers", ctypes.c_uint64 * _MOST_REGISTERS),
        ("expected", ctypes.c_uint64 * _MOST_REGISTERS),
        *word_fields("fuel interrupted error address"),
    )


def _address_of(memory: object) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))  # type: ignore[arg-type]


class Machine:
    def __init__(self, architecture: Architecture, memory: Memory) -> None:
        self.cpu = cpu = Cpu(architecture, memory, probed=True)
        self._library = caller_library()
        self._reset_state = cpu.engine.context_save()
        x86 = architecture.link is None
        self.state = _State(
            **engine_functions(_ENGINE_FUNCTIONS),
            engine=cpu.engine._uch,
            reset_state=self._reset_state.context,
            stack=_address_of(memory.stack) + STACK_BYTES - (STACK_TOP - cpu.entry_sp),
            exit=RETURN,
            argument_registers=len(architecture.arguments),
            pushes_return=x86,
            cleared_flags=_DIRECTION_FLAG * x86,
        )
        self.address = ctypes.addressof(self.state)
        self.call = ctypes.cast(self._library.emulated_call, ctypes.c_void_p).value
        self.saved = (*architecture.saved, "rsp" if x86 else "sp", "the direction flag")
        self.made_system_call = False
        self._name_registers(architecture, cpu.filler)
        add_hook(cpu.engine, unicorn.UC_HOOK_BLOCK, self._library.emulated_block, self.state)
        bad_access = self._library.emulated_bad_access
        add_hook(cpu.engine, unicorn.UC_HOOK_MEM_INVALID, bad_access, self.state)
        if x86:  # with no hook, Unicorn passes over the instruction
            syscall = x86_const.UC_X86_INS_SYSCALL
            cpu.engine.hook_add(unicorn.UC_HOOK_INSN, self._refuse_system_call, aux1=syscall)

    def _name_registers(self, architecture: Architecture, filler: Mapping[int, int]) -> None:
        state, arguments = self.state, architecture.arguments
        before = [*arguments, *(x for x in filler if x not in arguments)]
        state.before.name(before)
        state.before.values[: len(before)] = [filler[x] for x in before]
        state.fillers[:] = state.before.values[:]
        special = [architecture.pc, architecture.result, arguments[1], architecture.flags[0]]
        saved = list(architecture.saved.values())
        state.after.name([*special, *saved, architecture.sp])
        state.expected[len(special) : state.after.count] = [*(filler[x] for x in saved), STACK_TOP]

    def _refuse_system_call(self, engine: unicorn.Uc, _: object) -> None:
        self.made_system_call = True
        engine.emu_stop()

    @property
    def pc(self) -> int:
        """Where the last call ended."""
        return int(self.state.after.values[0])

    def adopt(self, caller: Caller, fuel: int) -> None:
        caller.call, caller.machine, caller.limit = self.call, self.address, fuel
        caller.frame = _address_of(self.cpu.memory.buffers)
        caller.entry |= self.cpu.architecture.thumb_only

    def run(self, caller: Caller, batch: bytes, count: int, results: list[bytes]) -> int:
        """Add the results of the clean calls, and return the status of the last call."""
        done, step, status, self.made_system_call = 0, 1, 0, False
        if self.cpu.watcher:
            self.cpu.watcher.begin()
        while done < count and not status:
            step, finished, start = min(step, count - done), ctypes.c_uint64(), time.monotonic()
            cases = batch[done * caller.case_bytes : (done + step) * caller.case_bytes]
            output = ctypes.create_string_buffer(step * caller.result_bytes)
            status = self._library.emulated_run(
                ctypes.byref(caller), cases, ctypes.c_uint64(step), output, ctypes.byref(finished)
            )
            # The binding keeps what a Python hook raised, which may be a KeyboardInterrupt.
            if (raised := self.cpu.engine._hook_exception) is not None:
                self.cpu.engine._hook_exception = None
                raise raised
            results.append(output.raw[: finished.value * caller.result_bytes])
            done += step
            step *= 4 if time.monotonic() - start < _SLICE_SECONDS / 4 else 1
        return int(status)
