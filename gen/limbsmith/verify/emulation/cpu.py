"""One emulated processor, which calls functions by their calling convention."""

import ctypes
from collections.abc import Mapping, Sequence

import unicorn
from unicorn.unicorn_py3.unicorn import uclib

from limbsmith.verify.building.image import EmulationError
from limbsmith.verify.emulation.architecture import Architecture, Watchful
from limbsmith.verify.emulation.memory import RETURN, STACK_BYTES, STACK_TOP, Memory


class RegisterFile:
    """Moves a fixed list of registers in one call; Unicorn's binding takes 3 us for each."""

    def __init__(self, engine: unicorn.Uc, registers: Sequence[int]) -> None:
        count = len(registers)
        self.values = (ctypes.c_uint64 * count)()
        self.index = {register: i for i, register in enumerate(registers)}
        places = (ctypes.addressof(self.values) + 8 * i for i in range(count))
        numbers = (ctypes.c_int * count)(*registers)
        self._arguments = engine._uch, numbers, (ctypes.c_void_p * count)(*places), count

    def read(self) -> None:
        uclib.uc_reg_read_batch(*self._arguments)

    def write(self) -> None:
        uclib.uc_reg_write_batch(*self._arguments)


def _stop(engine: unicorn.Uc, *_: object) -> None:
    engine.emu_stop()


class Cpu:
    """Hooks are compiled into translated code, so each set of hooks has a Cpu of its own."""

    def __init__(self, architecture: Architecture, memory: Memory, *, probed: bool = False) -> None:
        """A Probe stops a `probed` CPU at RETURN itself: Unicorn inlines a kind's only hook."""
        self.architecture, self.memory = architecture, memory
        self.engine = unicorn.Uc(architecture.family, architecture.mode)
        self.engine.ctl_set_cpu_model(architecture.model)
        for register, value in architecture.presets:
            self.engine.reg_write(register, value)
        memory.map_into(self.engine)
        self.assist = architecture.assist(self.engine, memory) if architecture.assist else None
        self.watcher = self.assist if isinstance(self.assist, Watchful) else None
        # A hook ends the run: an exit address would be translated again on every call.
        self.engine.ctl_exits_enabled(True)
        if not probed:
            self.engine.hook_add(unicorn.UC_HOOK_CODE, _stop, begin=RETURN, end=RETURN)
        self._reset_state = self.engine.context_save()
        self._interrupted = False

        word = architecture.word_bytes
        self._mask = (1 << 8 * word) - 1
        filler = {
            register: 0xC0DE0000C0DE0000 + 0x0101 * i & self._mask
            for i, register in enumerate(
                (*architecture.registers.values(), *architecture.saved.values())
            )
        }
        if architecture.link is None:
            self.entry_sp = STACK_TOP - word
        else:
            self.entry_sp = STACK_TOP
            filler[architecture.link] = RETURN | architecture.thumb_only
        filler[architecture.sp] = self.entry_sp
        filler |= [architecture.flags]
        self.filler: Mapping[int, int] = filler  # what each register holds as a call starts
        self._filler = (ctypes.c_uint64 * len(filler))(*filler.values())
        self._before = RegisterFile(self.engine, list(filler))
        self._saved = {**architecture.saved, "sp": architecture.sp}
        self._saved_slots = [self._before.index[r] for r in architecture.saved.values()]
        results = [architecture.pc, architecture.result, *self._saved.values()]
        self._after = RegisterFile(self.engine, results)

    def call(
        self, entry: int, words: Sequence[int], presets: Mapping[int, int] | None = None
    ) -> tuple[int, tuple[str, ...]]:
        """Run to the return. Give the result register and the saved registers not restored."""
        architecture, before, word = self.architecture, self._before, self.architecture.word_bytes
        ctypes.memmove(before.values, self._filler, ctypes.sizeof(self._filler))
        for register, value in (
            *zip(architecture.arguments, words, strict=False),
            *(presets or {}).items(),
        ):
            before.values[before.index[register]] = value & self._mask
        stacked = [RETURN] * (architecture.link is None) + [*words[len(architecture.arguments) :]]
        for i, value in enumerate(stacked):
            at = STACK_BYTES - (STACK_TOP - self.entry_sp) + word * i
            self.memory.stack[at : at + word] = (value & self._mask).to_bytes(word, "little")
        if self._interrupted:  # perhaps inside an IT block, or with the direction flag set
            self.engine.context_restore(self._reset_state)
        self._interrupted = True
        before.write()
        if self.watcher:
            self.watcher.begin()
        try:
            self.engine.emu_start(entry | architecture.thumb_only, 0)
        except unicorn.UcError as error:
            place = self.memory.image.place(self.engine.reg_read(architecture.pc))
            raise EmulationError(f"{error} near {place}") from error
        self._after.read()
        pc, returned, *saved = self._after.values[:]
        if self.watcher:
            self.watcher.end(pc == RETURN)
        if pc != RETURN:
            raise EmulationError(f"stopped at {self.memory.image.place(pc)} without returning")
        self._interrupted = False
        expected = [*(before.values[slot] for slot in self._saved_slots), STACK_TOP]
        if saved == expected:
            return returned, ()
        pairs = zip(self._saved, saved, expected, strict=True)
        return returned, tuple(name for name, now, then in pairs if now != then)
