"""An instruction, reduced to what bears on the stack pointer and on where control goes."""

from typing import Literal, NamedTuple

SP = "sp"
Operand = str | int  # a register, or a number


class Assignment(NamedTuple):
    register: str
    # top: replace the upper half. save, restore: to and from the stack, at left + right.
    operator: Literal["+", "-", "<<", "&", "top", "load", "save", "restore"]
    left: Operand
    right: Operand = 0


class Step(NamedTuple):
    assignments: tuple[Assignment, ...] = ()  # in order
    reads: tuple[str, ...] = ()  # registers whose values go where no assignment says
    writes: tuple[str, ...] = ()  # registers that get values which no assignment gives
    flow: Literal["on", "jump", "call", "stop"] = "on"
    target: Operand | None = None  # of a jump or a call; None: read from memory
    conditional: bool = False
    touches: tuple[str, int] | None = None  # the base and offset of an access to memory
    awaits: str | None = None  # a register that sp is compared with


class Convention(NamedTuple):
    word_bytes: int
    arguments: tuple[str, ...]
    scratch: tuple[str, ...]  # what a call may overwrite
    call_bytes: int  # what a call itself pushes
    red_zone: int  # what a leaf function may use below sp


def moved(register: str, distance: int) -> Assignment:
    return Assignment(register, "+", register, distance)
