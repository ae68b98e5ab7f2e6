"""Where a call's buffers lie, and which register or stack slot takes each argument."""

import ctypes
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from limbsmith.diff.subject import Aliasing, Constant, Context, Function, Operand, Table
from limbsmith.errors import InputError
from limbsmith.verify.emulation.memory import BUFFERS_BYTES
from limbsmith.verify.hooks import word_fields

_GUARD_BYTES = 64  # at least, on each side of a buffer; also the alignment of each
_MOST_ARGUMENTS, _WIDEST_VALUE = 8, 8
# No 0x00 and no 0xff, which are what a stray store most often writes.
_GARBAGE = bytes(random.Random(0).choices(range(1, 255), k=251))


class Caller(ctypes.Structure):
    """`struct caller` of c/caller.h."""

    _fields_ = (
        *word_fields("call case_bytes result_bytes detail machine entry limit"),
        *word_fields("frame pristine frame_bytes input_count"),
        ("inputs", ctypes.c_uint64 * 4 * 2),
        *word_fields("result_at result_is_returned kept_count"),
        ("kept", ctypes.c_uint64 * 2 * 9),
        *word_fields("word_bytes word_count"),
        ("words", ctypes.c_uint64 * 20),
    )


class Buffer(NamedTuple):
    names: tuple[str, ...]  # the operands that are this object, or as in "argument 4"
    span: range  # within the frame
    writable: bool


@dataclass(frozen=True)
class Frame:
    """A call's buffers, in one stretch of memory. It is emulated at emulation.memory.BUFFERS."""

    function: Function
    buffers: tuple[Buffer, ...]
    pristine: bytes  # tables in their places, and garbage everywhere else

    def start(self, name: str) -> int:
        return next(x.span.start for x in self.buffers if name in x.names)

    def describe(self, offset: int) -> str:
        """Name a byte by the nearest buffer, as in "byte 0 after the end of r"."""
        names, span, _ = min(
            self.buffers, key=lambda x: max(x.span.start - offset, offset - x.span.stop + 1)
        )
        if offset in span:
            return f"byte {offset - span.start} of {names[0]}"
        if offset < span.start:
            return f"byte {span.start - offset} before the start of {names[0]}"
        return f"byte {offset - span.stop + 1} after the end of {names[0]}"

    def caller(self, word_bytes: int, base: int, resolve: Callable[[Context], int]) -> Caller:
        """Fill in all that is the same for every machine, for a frame at the address `base`."""
        function = self.function
        caller = Caller(
            case_bytes=function.case_bytes,
            result_bytes=function.result.size,
            frame_bytes=len(self.pristine),
            input_count=len(function.inputs),
            result_is_returned=function.result_in == "return",
            word_bytes=word_bytes,
        )
        if function.result_in != "return":
            caller.result_at = self.start(function.result_in)
        words, slots = self._words(word_bytes, base, resolve)
        caller.words[: len(words)], caller.word_count = words, len(words)
        for i, (name, encoding) in enumerate(zip("ab", function.inputs, strict=False)):
            at = slots[name] if name in slots else self.start(name)
            signed = encoding.limb_ranges[-1].start < 0
            caller.inputs[i][:] = at, encoding.size, name in slots, signed
        written = [x.span for x in self.buffers if x.writable]
        starts = [0, *(x.stop for x in written)]
        stops = [*(x.start for x in written), len(self.pristine)]
        for i, (start, stop) in enumerate(zip(starts, stops, strict=True)):
            caller.kept[i][:] = start, stop - start
        caller.kept_count = len(starts)
        return caller

    def _words(
        self, word_bytes: int, base: int, resolve: Callable[[Context], int]
    ) -> tuple[list[int], dict[str, int]]:
        """Return the argument words, and which of them each operand passed by value starts at."""
        words: list[int] = []
        slots, sizes, bits = {}, _operand_sizes(self.function), 8 * word_bytes
        for i, argument in enumerate(self.function.arguments):
            by_value = isinstance(argument, Operand) and argument.by_value
            match argument:
                case Operand(name) if by_value:
                    value, wide = 0, sizes[name] > word_bytes
                case Operand(name):
                    value, wide = base + self.start(name), False
                case Constant(value):
                    wide = word_bytes == 4 and not -(1 << 31) <= value < 1 << 32
                case Table():
                    value, wide = base + self.start(_table_name(i)), False
                case Context():
                    value, wide = resolve(argument), False
            # The AAPCS starts a 64-bit value at an even register, or a multiple of 8 on the stack.
            words += [0] * (wide and len(words) % 2)
            if isinstance(argument, Operand) and by_value:
                slots[argument.name] = len(words)
            words += [(value >> bits * j) % (1 << bits) for j in range(1 + wide)]
        return words, slots


def _table_name(index: int) -> str:
    return f"argument {index + 1}"


def _operand_sizes(function: Function) -> dict[str, int]:
    inputs = {name: x.size for name, x in zip("ab", function.inputs, strict=False)}
    return {"r": function.result.size, **inputs}


def _check_signature(function: Function) -> None:
    operands = {x.name: x for x in function.arguments if isinstance(x, Operand)}
    sizes, returned = _operand_sizes(function), function.result_in == "return"
    values = [name for name, x in operands.items() if x.by_value] + ["r"] * returned
    needed = {*"ab"[: len(function.inputs)], *[function.result_in] * (not returned)}
    if len(function.arguments) > _MOST_ARGUMENTS:
        problem = f"has more than {_MOST_ARGUMENTS} arguments"
    elif needed != set(operands):
        problem = f"must take exactly these operands: {', '.join(sorted(needed))}"
    elif function.result_in in values:
        problem = f"cannot leave its result in {function.result_in}, which it takes by value"
    elif any(sizes[name] > _WIDEST_VALUE for name in values):
        problem = f"passes or returns a value of more than {8 * _WIDEST_VALUE} bits"
    else:
        return
    raise InputError(f"{function.symbol} {problem}.")


def lay_out(function: Function, aliasing: Aliasing = "") -> Frame:
    _check_signature(function)
    sizes = _operand_sizes(function)
    if function.result_in in ("a", "b"):
        sizes[function.result_in] = max(sizes[function.result_in], function.result.size)
    pointers = [x.name for x in function.arguments if isinstance(x, Operand) and not x.by_value]
    shared = tuple(name for name in aliasing if name in pointers)
    groups = dict.fromkeys(shared if name in shared else (name,) for name in pointers)
    written = {x.name for x in function.arguments if isinstance(x, Operand) and x.writable}
    written.add(function.result_in)
    objects = [
        (names, max(sizes[name] for name in names), not written.isdisjoint(names), b"")
        for names in groups
    ]
    for i, argument in enumerate(function.arguments):
        if isinstance(argument, Table):
            content = argument.content
            objects.append(((_table_name(i),), len(content), argument.writable, content))

    buffers, end = [], _GUARD_BYTES
    for names, size, writable, _ in objects:
        buffers.append(Buffer(names, range(end, end + size), writable))
        end += size + -size % _GUARD_BYTES + _GUARD_BYTES
    if end > BUFFERS_BYTES:
        raise InputError(f"The arguments of {function.symbol} take over {BUFFERS_BYTES} bytes.")
    pristine = bytearray((_GARBAGE * (end // len(_GARBAGE) + 1))[:end])
    for buffer, (*_, content) in zip(buffers, objects, strict=True):
        pristine[buffer.span.start : buffer.span.start + len(content)] = content
    return Frame(function, tuple(buffers), bytes(pristine))
