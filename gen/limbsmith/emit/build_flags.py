"""What a user's compiler and linker must be told, for the core and for the firmware's limits."""

from collections.abc import Iterator

from limbsmith.spec.target import Target
from limbsmith.spec.wording import either

_FRAME_POINTERS = frozenset(("rbp", "r7", "r11"))


def compiler_command(target: Target) -> str:
    """Return how GCC is started for the target."""
    words = ["cc"]
    if target.cpu:
        state = "-marm" if target.isa == "arm" else "-mthumb"
        words = ["arm-none-eabi-gcc", f"-mcpu={target.cpu}", state]
    words += [f"-mfpu={target.fpu}", "-mfloat-abi=hard"] * target.uses_fpu
    words += reserving_flags(target)
    return " ".join(words + ["-mpure-code"] * (target.limits.execute_only and _is_thumb(target)))


def reserving_flags(target: Target) -> list[str]:
    """In Thumb-1, GCC 12 still uses a fixed r4 to r7 in its prologues, and does not restore it."""
    unsafe = ["r4", "r5", "r6", "r7"] * (target.isa == "thumb1")
    return [f"-ffixed-{name}" for name in target.limits.reserved if name not in unsafe]


def limit_notes(target: Target) -> Iterator[str]:
    """Say what each limit promises, and what is left to the user's build."""
    limits = target.limits
    if limits.reserved:
        ways = [" ".join(reserving_flags(target))]
        if not _FRAME_POINTERS.isdisjoint(limits.reserved):
            ways.append("-fno-omit-frame-pointer for a frame pointer")
        flags = ", or ".join(filter(None, ways))
        advice = f"your flags: {flags}" if flags else "your compiler"
        yield f"No kernel writes {either(limits.reserved)}. What the C does is up to {advice}."
    if limits.execute_only and target.cpu:
        yield f"No kernel reads a section of code. {_execute_only_advice(target)}"
    if limits.section:
        yield (
            f"Each function is in the section {limits.section}.FUNCTION, which a linker script "
            f"collects with *({limits.section}.*). Constants stay in .rodata."
        )


def _is_thumb(target: Target) -> bool:
    return target.isa.startswith("thumb")


def _execute_only_advice(target: Target) -> str:
    if _is_thumb(target):
        return "Compile the C with -mpure-code (GCC) or -mexecute-only (Clang)."
    if target.multiplier == "umaal":
        return "Compile the C with Clang's -mexecute-only; GCC has no such option for this core."
    return (
        "The C does, because neither GCC nor Clang makes execute-only code for ARMv5: "
        "link its objects into readable memory."
    )
