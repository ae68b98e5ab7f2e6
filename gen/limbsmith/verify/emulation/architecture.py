"""What an emulator needs to know of a processor and its calling convention."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import unicorn
from unicorn import arm_const as arm
from unicorn import x86_const as x86

from limbsmith.verify.emulation.memory import Memory

# Before a memory hook inside an IT block, Unicorn 2.1 writes the block's state to these bits and
# never clears them, so later code would run under a stale condition. Such hooks clear them.
IT_BITS = 0x0600FC00


@runtime_checkable
class Watchful(Protocol):
    """The state of an assist that judges each call."""

    def begin(self) -> None: ...

    def end(self, returned: bool) -> None:
        """Raises AssistError if the call has misused it."""


@dataclass(frozen=True)
class Architecture:
    """Registers are Unicorn's numbers."""

    family: int
    mode: int
    model: int
    word_bytes: int
    registers: Mapping[str, int]  # the general ones, but for sp and the link register
    arguments: tuple[int, ...]
    result: int
    saved: Mapping[str, int]  # those that a function must restore, but for sp
    sp: int
    pc: int
    link: int | None  # None: the return address is on the stack
    flags: tuple[int, int]  # register and value: all set, which exposes code that expects 0
    thumb_only: bool = False
    it_register: int = 0  # the register with the state of Thumb-2's IT blocks, if there are any
    presets: tuple[tuple[int, int], ...] = ()  # register and value, written once
    red_zone: int = 0  # bytes below sp that no interrupt or signal writes
    # Adds the model of a hardware assist to a new engine, and returns the state that it keeps.
    assist: Callable[[unicorn.Uc, Memory], object] | None = None
    device: range = range(0)  # the addresses of that assist's registers


def _x86(names: str) -> dict[str, int]:
    return {name: getattr(x86, f"UC_X86_REG_{name.upper()}") for name in names.split()}


def x86_64(*, adx: bool) -> Architecture:
    """System V. Without `adx` the model traps on mulx, adcx and adox, as an old CPU does."""
    return Architecture(
        family=unicorn.UC_ARCH_X86,
        mode=unicorn.UC_MODE_64,
        model=x86.UC_CPU_X86_BROADWELL if adx else x86.UC_CPU_X86_NEHALEM,
        word_bytes=8,
        registers=_x86("rax rbx rcx rdx rsi rdi rbp r8 r9 r10 r11 r12 r13 r14 r15"),
        arguments=tuple(_x86("rdi rsi rdx rcx r8 r9").values()),
        result=x86.UC_X86_REG_RAX,
        saved=_x86("rbx rbp r12 r13 r14 r15"),
        sp=x86.UC_X86_REG_RSP,
        pc=x86.UC_X86_REG_RIP,
        link=None,
        flags=(x86.UC_X86_REG_EFLAGS, 0x8D7),
        presets=((x86.UC_X86_REG_CR4, 1 << 9),),  # OSFXSR, without which SSE traps
        red_zone=128,
    )


def _arm(letter: str, numbers: range) -> dict[str, int]:
    return {f"{letter}{i}": getattr(arm, f"UC_ARM_REG_{letter.upper()}{i}") for i in numbers}


def aapcs(model: int, *, thumb_only: bool, thumb2: bool, fpu: bool) -> Architecture:
    return Architecture(
        family=unicorn.UC_ARCH_ARM,
        mode=unicorn.UC_MODE_ARM,
        model=model,
        word_bytes=4,
        registers=_arm("r", range(13)),
        arguments=tuple(_arm("r", range(4)).values()),
        result=arm.UC_ARM_REG_R0,
        saved=_arm("r", range(4, 12)) | (_arm("d", range(8, 16)) if fpu else {}),
        sp=arm.UC_ARM_REG_SP,
        pc=arm.UC_ARM_REG_PC,
        link=arm.UC_ARM_REG_LR,
        flags=(arm.UC_ARM_REG_APSR_NZCV, 0xF0000000),
        thumb_only=thumb_only,
        it_register=arm.UC_ARM_REG_CPSR if thumb2 else 0,
        presets=((arm.UC_ARM_REG_FPEXC, 1 << 30),) if fpu else (),
    )
