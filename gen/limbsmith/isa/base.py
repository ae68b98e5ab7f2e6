"""What the kernels and the back end ask of an instruction set."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from limbsmith.ir.form import HINT, NOTE, Form, Operand


class Memory(NamedTuple):
    base: str
    offset: int  # bytes


@dataclass(frozen=True)
class Pooled:
    """A constant in read-only memory beside the routine."""

    value: int
    bits: int = 0  # of a vector

    def __str__(self) -> str:
        """A vector has all its digits, which tell its width."""
        return f"0x{self.value:0{self.bits // 4}x}"


# A register or a flag (by name), an immediate, or memory.
Place = str | int | Memory | Pooled


class Instruction:
    """A form with a place for each operand. Multiple transfers have as many as they need."""

    __slots__ = ("form", "inputs", "label", "outputs", "tags")

    def __init__(
        self,
        form: Form,
        inputs: Sequence[Place],
        outputs: Sequence[Place],
        label: str = "",
        tags: str = "",
    ) -> None:
        self.tags = tags  # what hints call the results
        self.form, self.inputs, self.outputs, self.label = form, inputs, outputs, label

    def addresses(self) -> list[Memory]:
        return [x for x in (*self.inputs, *self.outputs) if type(x) is Memory]

    def reads(self) -> list[str]:
        return [x for x in self.inputs if type(x) is str] + [x.base for x in self.addresses()]

    def writes(self) -> list[str]:
        names = [x for x in self.outputs if type(x) is str]
        if self.form.writeback:
            names.append(self.addresses()[0].base)
        return [*names, *self.form.clobbers]


@dataclass(frozen=True)
class Basics:
    """Forms that every instruction set has, with their operands in the same order."""

    add: Form  # x, y -> sum, carry
    add_carry: Form  # x, y, carry -> sum, carry
    subtract: Form  # x, y -> difference, borrow
    subtract_borrow: Form  # x, y, borrow -> difference, borrow
    borrow_mask: Form  # borrow -> all ones or 0, and perhaps the borrow again
    bit_and: Form
    bit_xor: Form
    bit_or: Form
    sign_mask: Form  # x -> all ones or 0, by its top bit
    shift_left: Form  # x, count
    shift_right: Form
    multiply_low: Form
    select: Form | None = None  # x, y, borrow -> y on a borrow, else x
    shift_pair_right: Form | None = None  # low, high, count
    add_shifted: Form | None = None  # x, y, count -> x + (y << count); flags stay
    bit_clear: Form | None = None  # x, y -> x and not y
    bit_mask: Form | None = None  # x, bit -> all ones or 0

    def forms(self) -> list[Form]:
        """The mask comes first, since it is written like a subtraction."""
        others = (form for form in vars(self).values() if form and form is not self.borrow_mask)
        return [self.borrow_mask, *others]


def read_integer(text: str) -> int | None:
    """Read decimal or hexadecimal. A leading zero would be octal to an assembler."""
    return (
        int(text, 0) if re.fullmatch(r"-?(0x[0-9a-fA-F]{1,16}|0|[1-9][0-9]{0,19})", text) else None
    )


# How to make a constant in a register: each form with its immediates. All but the first also read
# the register.
Recipe = list[tuple[Form, tuple[int, ...]]]


class Isa(ABC):
    """Its common forms, and how an instruction is written."""

    basics: Basics
    word_bits: int
    word_bytes: int  # apart from the bits, so that a test can shrink the words alone
    inverted_borrow = False  # whether the flag is set when a subtraction does not borrow
    has_transfers = False  # whether one instruction can load or store several words
    reach = frame_reach = 1 << 20  # words that one load reaches past a pointer, into the frame
    # By an operation of `basics` and a shift: the form that first shifts the second operand.
    shifting: Mapping[tuple[Form, Form], Form] = {}

    @abstractmethod
    def place_text(self, place: Place, operand: Operand, style: str) -> str: ...

    def text(self, instruction: Instruction) -> str:
        form = instruction.form
        if form in (NOTE, HINT):
            return form.syntax.format(label=instruction.label)
        fields = {
            name: _Field(self, place, operand)
            for name, place, operand in (
                *zip(form.input_names, instruction.inputs, form.inputs, strict=False),
                *zip(form.output_names, instruction.outputs, form.outputs, strict=False),
            )
        }
        return form.syntax.format(label=instruction.label, **fields)


class VectorUnit(ABC):
    """A second file of registers, none of which a callee saves."""

    registers: tuple[str, ...]
    bases: tuple[str, ...]  # general registers for addressing vectors, the shortest encoded first
    bits: int  # of the widest
    named: Mapping[tuple[str, int], Form]  # by name and width

    @abstractmethod
    def forms(self) -> list[Form]: ...

    @abstractmethod
    def copy(self, destination: Place, source: Place, bits: int) -> Instruction: ...

    @abstractmethod
    def leave(self, bits: int) -> list[Instruction]:
        """Return what a public routine that has used vectors of this width must end with."""

    @abstractmethod
    def shorten(self, instruction: Instruction) -> None:
        """Order the operands for the shortest encoding."""


@dataclass(frozen=True)
class Mode:
    """A bit of a special register, without which some instructions mean something else."""

    register: str
    bit: int  # its weight
    read: Form  # -> the register
    write: Form  # the register ->
    forms: tuple[Form, ...]  # those that need the bit set


class MachineIsa(Isa):
    """An instruction set with registers, and its ABI. Only `call` and `leave` touch flags."""

    arguments: tuple[str, ...]
    saved: tuple[str, ...]  # by every public routine that writes them
    link: tuple[str, ...] = ()  # written by a call, and saved by private routines too
    result: str
    stack_pointer: str
    stack_reach = 1 << 31  # bytes
    page_bytes = 0  # a frame is touched once in this many bytes as it opens; 0 is never
    call: Form
    call_bytes = 0  # of stack
    pool_reach = 0  # bytes from a load to its constant; 0 where pools lie outside the code
    pool = pool_island = NOTE  # the second lies in mid-routine, with a jump over it

    vectors: VectorUnit | None = None  # its forms are not among `forms`
    mode: Mode | None = None  # off at every call and return
    width_suffix = ""  # on a mnemonic, where it only chooses an encoding

    @abstractmethod
    def forms(self) -> list[Form]:
        """Return every form that can be read back. Where two match a text, the first is meant."""

    @abstractmethod
    def read_place(self, text: str, operand: Operand, style: str) -> Place | None:
        """The inverse of `place_text`."""

    @abstractmethod
    def read_transfer(self, mnemonic: str, operands: str) -> Instruction | None:
        """Read a push, a pop or a multiple transfer."""

    @abstractmethod
    def copy(self, destination: Place, source: Place) -> Instruction:
        """Move, load, store, or make a constant. One side is a register."""

    @abstractmethod
    def address(self, destination: str, base: str, offset: int) -> list[Instruction]:
        """Set `destination`, which is not `base` unless both are the stack pointer."""

    @abstractmethod
    def enter(self, saved: Sequence[str]) -> list[Instruction]: ...

    @abstractmethod
    def leave(self, saved: Sequence[str]) -> list[Instruction]:
        """Restore the registers and return."""

    @abstractmethod
    def size(self, instruction: Instruction) -> int: ...

    def move(self, destination: Place, source: Place, bits: int) -> Instruction:
        """Copy a vector of this many bits or, if there are none, a word."""
        if bits and self.vectors:
            return self.vectors.copy(destination, source, bits)
        return self.copy(destination, source)

    def recipe(self, value: int) -> Recipe:
        """Return how to make a constant without a load."""
        return [(self.copy(self.result, value).form, (value,))]

    def build_quietly(self, register: str, value: int) -> list[Instruction]:
        """Make a constant without a load, and leave the flags alone."""
        return [
            Instruction(form, (register, *immediates) if i else immediates, (register,))
            for i, (form, immediates) in enumerate(self.recipe(value))
        ]

    def advance(self, register: str, offset: int) -> Instruction | None:
        """Return an instruction that adds in place and may change flags, if `address` is longer."""
        return None

    def ascending(self, registers: Sequence[str]) -> list[str]:
        """Return the registers in the order in which `transfer` fills them."""
        return list(registers)

    def transfer(self, registers: Sequence[str], base: str, load: bool) -> Instruction | None:
        """Return one instruction that moves these registers and steps `base` past them, if any."""
        return None


@dataclass(frozen=True)
class _Field:
    """Lets a form's syntax choose an operand's style, as in {d:32}."""

    isa: Isa
    place: Place
    operand: Operand

    def __format__(self, style: str) -> str:
        return self.isa.place_text(self.place, self.operand, style)
