"""Lays operands out in memory for a call, and judges what comes back."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from limbsmith.errors import CheckError
from limbsmith.verify.building.image import Image
from limbsmith.verify.operation import RETURNED, Buffer, Callback, Length, Operation, Scalar, Values
from limbsmith.verify.reports import FailureKind

_GUARD = 48  # bytes around each buffer
_GARBAGE = 0xDEADBEEF5A5AA5FF
_MOST_LISTED = 24

# Maps the name of a buffer to that of an earlier one which is the same object.
Aliasing = Mapping[str, str]


class Fault(NamedTuple):
    kind: FailureKind
    message: str


class FaultError(CheckError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


class Call(NamedTuple):
    words: list[int]  # the arguments; pointers as offsets into `memory`
    memory: bytes


class Trace(NamedTuple):
    """What the emulator saw. A run that is not traced in full sees only the jumps."""

    digest: int  # of every jump and every access, in order
    events: int
    stack_bytes: int | None  # below sp as it was on entry


class Outcome(NamedTuple):
    returned: int = 0
    memory: bytes = b""
    clobbered: tuple[str, ...] = ()
    fault: Fault | None = None  # it did not return
    trace: Trace | None = None
    residue: bytes = b""  # the stack afterwards, if the operation wipes it and was emulated


def aliasings(operation: Operation) -> list[Aliasing]:
    """Return every permitted way for buffers to coincide, starting with none."""
    buffers = [x for x in operation.operands if isinstance(x, Buffer) and x.alias_class]
    found: list[Aliasing] = [{}]
    for i, buffer in enumerate(buffers):
        found += [
            {**aliasing, buffer.name: earlier.name}
            for aliasing in found
            for earlier in buffers[:i]
            if earlier.alias_class == buffer.alias_class and earlier.name not in aliasing
        ]
    return found


class Layout:
    """Each buffer is aligned as its type asks and no better, between bytes that must survive."""

    def __init__(self, operation: Operation, aliasing: Aliasing, word_bits: int) -> None:
        self.operation, self.aliasing = operation, aliasing
        self._word_mask = (1 << word_bits) - 1
        self._bool_mask = 0xFF if word_bits == 64 else self._word_mask
        self.spans: dict[str, slice] = {}
        buffers = [x for x in operation.operands if isinstance(x, Buffer)]
        end = 0
        for x in buffers:
            if x.name in aliasing:  # one of the two may be the first member of the other
                start = self.spans[aliasing[x.name]].start
            else:
                start = (end + _GUARD + 15 & -16) + x.alignment % 16
                same = (y for y in buffers if aliasing.get(y.name, y.name) == x.name)
                end = start + max(y.size * y.count for y in same)
            self.spans[x.name] = slice(start, start + x.size * x.count)
        self.size = end + _GUARD + 15 & -16
        self.offsets = [
            self.spans[x.name].start if x.name in self.spans else None for x in operation.operands
        ]
        self._template = hashlib.shake_128(b"guard").digest(self.size)
        self._read = [x for x in buffers if x.below is not None]
        self._written = [x for x in buffers if x.written]
        first_reader = {self.spans[x.name].start: x.name for x in reversed(self._read)}
        # Inputs that are the same object as an earlier input, and so have its value.
        self.copies = {
            x.name: first
            for x in self._read
            if (first := first_reader[self.spans[x.name].start]) != x.name
        }

    def settle(self, values: Values) -> Values:
        """Return the inputs as the function sees them under this aliasing."""
        if not self.copies:
            return values
        bits = {x: 8 * (self.spans[x].stop - self.spans[x].start) for x in self.copies}
        return {**values, **{x: values[y] % (1 << bits[x]) for x, y in self.copies.items()}}

    def pack(self, values: Values) -> Call:
        memory = bytearray(self._template)
        for x in self._read:
            memory[self.spans[x.name]] = values[x.name].to_bytes(x.size * x.count, x.byte_order)
        words = []
        for operand in self.operation.operands:
            if isinstance(operand, Scalar):
                garbage = _GARBAGE << operand.defined_bits & self._word_mask
                words.append(values[operand.name] | garbage)
            else:
                words.append(
                    operand.value if isinstance(operand, Length) else self.spans[operand.name].start
                )
        return Call(words, bytes(memory))

    def addresses(self, call: Call, base: int, image: Image) -> list[int]:
        """Return the arguments of a call whose memory starts at `base`."""
        pairs = zip(self.linked(call, image), self.offsets, strict=True)
        return [word if offset is None else base + word for word, offset in pairs]

    def linked(self, call: Call, image: Image) -> list[int]:
        """Return the call's words, with the address that a callback has in this program."""
        pairs = zip(self.operation.operands, call.words, strict=True)
        return [image.address(x.symbol) if isinstance(x, Callback) else word for x, word in pairs]

    def outputs(self, outcome: Outcome) -> Values:
        return {
            RETURNED: self.verdict(outcome),
            **{
                x.name: int.from_bytes(outcome.memory[self.spans[x.name]], x.byte_order)
                for x in self._written
            },
        }

    def verdict(self, outcome: Outcome) -> int:
        """Return the bits of the result register that the ABI defines for a bool."""
        return outcome.returned & self._bool_mask

    def judge(self, values: Values, call: Call, outcome: Outcome) -> Fault | None:
        if outcome.fault:
            return outcome.fault
        if outcome.clobbered:
            return Fault("register", f"it does not restore {', '.join(outcome.clobbered)}")
        permitted = bytearray(call.memory)
        for x in self._written:
            permitted[self.spans[x.name]] = outcome.memory[self.spans[x.name]]
        if permitted != outcome.memory:
            at = next(i for i, byte in enumerate(outcome.memory) if byte != permitted[i])
            return Fault("memory", f"it changes {self.place(at)}, which is no output")
        limit, used = self.operation.stack_limit, outcome.trace and outcome.trace.stack_bytes
        if limit is not None and used and used > limit:
            return Fault("stack", f"it uses {used} bytes of stack, but the manifest says {limit}")
        wrong = self.operation.judge(values, self.outputs(outcome))
        return Fault("result", wrong) if wrong else None

    def place(self, offset: int) -> str:
        """Name a byte of the call's memory by the nearest buffer."""

        def distance(name: str) -> int:
            return max(self.spans[name].start - offset, offset + 1 - self.spans[name].stop, 0)

        if not self.spans:
            return f"byte {offset} of memory that it was not given"
        name = min(self.spans, key=distance)
        start, stop = self.spans[name].start, self.spans[name].stop
        return f"byte {offset - start} of the {stop - start}-byte operand {name}"

    def describe(self, values: Values) -> list[str]:
        lines = [f"{x.name} = {x.value}" for x in self.operation.lengths]
        for name, x in self.operation.inputs.items():
            if isinstance(x, Buffer) and x.count > _MOST_LISTED:
                lines.append(f"{name} = {x.count} numbers, too many to list")
            elif isinstance(x, Buffer):
                lines += x.lines(values[name])
            else:
                lines.append(f"{name} = {values[name]:#x}")
        return lines + [f"{y} and {x} are the same object" for x, y in self.aliasing.items()]


class Runner(Protocol):
    def has(self, name: str) -> bool: ...

    def run(self, layout: Layout, calls: Sequence[Call]) -> list[Outcome]:
        """Return an outcome for each call, up to and including the first that does not return."""
