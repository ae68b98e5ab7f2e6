"""Runs batches in Unicorn, through c/emulated_caller.c."""

import ctypes
from dataclasses import replace

import unicorn
from unicorn import x86_const

from limbsmith.diff.building.built import Program
from limbsmith.diff.findings import Place
from limbsmith.diff.running.batches import (
    SETUP_WORK,
    BatchRunner,
    CallError,
    Status,
    reached_absent,
    work_of,
)
from limbsmith.diff.running.frame import Caller, Frame
from limbsmith.diff.running.machine import Machine, emulated_architecture
from limbsmith.diff.subject import Aliasing, Function
from limbsmith.errors import InternalError
from limbsmith.verify.building.image import AssistError
from limbsmith.verify.emulation.memory import BUFFERS, STACK_BYTES, STACK_TOP, Memory

START = "limbsmith_start"  # of c/support.c: runs the subject's constructors
THREAD_BLOCK, _THREAD_POINTER_AT = "limbsmith_thread_block", 2048

# Fuel is bytes of code run, and a little for each jump. The least lasts up to a second.
_LEAST_FUEL, _FUEL_PER_WORK = 1 << 27, 16000
_ACCESSES = {
    unicorn.UC_ERR_READ_UNMAPPED: "reads",
    unicorn.UC_ERR_READ_PROT: "reads",
    unicorn.UC_ERR_WRITE_UNMAPPED: "writes to",
    unicorn.UC_ERR_WRITE_PROT: "writes to read-only",
    unicorn.UC_ERR_FETCH_UNMAPPED: "jumps to",
    unicorn.UC_ERR_FETCH_PROT: "jumps to",
}
_CAUSES = {
    unicorn.UC_ERR_OK: "it stops the processor",
    unicorn.UC_ERR_INSN_INVALID: "this core has no such instruction",
    unicorn.UC_ERR_EXCEPTION: "the processor raised an exception",
}


class Emulator(BatchRunner):
    """Hooks may be added to `cpu` until its first call: setting up runs on another."""

    native = False

    def __init__(self, program: Program) -> None:
        if not (program.image and program.emulated):
            raise InternalError("This program has no image for the emulator.")
        super().__init__(program, program.emulated)
        self._image, self._memory = program.image, Memory(program.image)
        architecture = emulated_architecture(program.subject.target)
        if architecture.link is None:
            pointer = self._image.address(THREAD_BLOCK) + _THREAD_POINTER_AT
            presets = *architecture.presets, (x86_const.UC_X86_REG_FS_BASE, pointer)
            architecture = replace(architecture, presets=presets)
        self._machine = Machine(architecture, self._memory)
        self._preparer = Machine(architecture, self._memory)
        self.cpu, self._saved = self._machine.cpu, self._machine.saved
        self._callers: dict[tuple[Function, Aliasing], tuple[Caller, object]] = {}
        self._is_set_up = False

    def caller(self, function: Function, aliasing: Aliasing = "") -> int:
        """Return the address of a `struct caller`, which lasts as long as this emulator.

        If the subject cannot be set up, its every call fails; `run` says why.
        """
        try:
            return ctypes.addressof(self.structure(function, aliasing))
        except CallError:
            self._doomed = Caller(call=self._machine.call, machine=self._machine.address, limit=1)
            return ctypes.addressof(self._doomed)

    def structure(self, function: Function, aliasing: Aliasing = "") -> Caller:
        """Return the `struct caller` itself, for those who would lower its `limit`."""
        if (function, aliasing) not in self._callers:
            word_bytes, frame = self.cpu.architecture.word_bytes, self.frame(function, aliasing)
            if not self._is_set_up:
                for symbol in filter(None, (START, self.program.subject.setup)):
                    self._prepare(symbol, word_bytes)
                self._is_set_up = True
            caller = self._caller_for(frame, word_bytes, BUFFERS)
            pristine = ctypes.create_string_buffer(frame.pristine)
            caller.pristine = ctypes.addressof(pristine)
            self._machine.adopt(caller, _LEAST_FUEL + _FUEL_PER_WORK * work_of(function))
            self._callers[function, aliasing] = caller, pristine
        return self._callers[function, aliasing][0]

    def _run(
        self, function: Function, aliasing: Aliasing, batch: bytes, results: list[bytes]
    ) -> None:
        caller = self.structure(function, aliasing)
        status = self._machine.run(caller, batch, len(batch) // caller.case_bytes, results)
        if status:
            raise self._explain(self._machine, status, caller, self.frame(function, aliasing))

    def _call_alone(self, caller: Caller) -> bytes:
        results: list[bytes] = []
        self._preparer.adopt(caller, _LEAST_FUEL + _FUEL_PER_WORK * SETUP_WORK)
        if status := self._preparer.run(caller, b"", 1, results):
            raise self._explain(self._preparer, status, caller, None)
        return results[0]

    def _explain(
        self, machine: Machine, status: int, caller: Caller, frame: Frame | None
    ) -> Exception:
        error, address, pc = machine.state.error, machine.state.address, machine.pc
        if status == Status.HUNG:
            return CallError("hang", "it does not return", self._place(address))
        if status != Status.CRASHED:
            return self._misconduct(status, caller.detail, frame)
        try:
            if machine.cpu.watcher:
                machine.cpu.watcher.end(returned=False)
        except AssistError as misuse:
            return CallError("crash", str(misuse), self._place(pc))
        verb = _ACCESSES.get(error)
        place = self._call_site(machine) if verb == "jumps to" else self._place(pc)
        if verb and (symbol := self._linked.absent_at(address)):
            return reached_absent(symbol, place)
        if verb and 0 < STACK_TOP - STACK_BYTES - address <= 16 * STACK_BYTES:
            cause = f"it needs more than {STACK_BYTES >> 10} KiB of stack"
        elif verb:
            cause = f"it {verb} address {address:#x}"
        elif machine.made_system_call:
            cause = "it makes a system call"
        else:
            cause = _CAUSES.get(error) or str(unicorn.UcError(error))
        return CallError("crash", f"it crashes: {cause}", place)

    def _place(self, address: int) -> Place | None:
        inside = any(0 <= address - x.address < len(x.data) for x in self._image.sections)
        return self._linked.place(address) if inside else None

    def _call_site(self, machine: Machine) -> Place | None:
        """Return the direct call that has just been made, if that is how the code left."""
        engine, architecture = machine.cpu.engine, machine.cpu.architecture
        if architecture.link is not None:
            place = self._place((engine.reg_read(architecture.link) & ~1) - 4)
        else:
            at = engine.reg_read(architecture.sp) - (STACK_TOP - STACK_BYTES)
            place = self._place(int.from_bytes(self._memory.stack[at : at + 8], "little") - 5)
        return place if place and place.instruction.startswith(("bl ", "blx ", "call")) else None
