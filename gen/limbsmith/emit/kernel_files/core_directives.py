"""What a file of assembly says of its core: which builds it accepts, and its ARM directives."""

from limbsmith.spec.target import Target

_ARMV5_CORES = ("arm926ej-s", "arm946e-s", "arm966e-s", "xscale")
_ARM, _ARM_STATE = "defined(__arm__)", "defined(__ARM_ARCH_ISA_ARM)"
_THUMB2 = "__ARM_ARCH_ISA_THUMB >= 2"


def core_condition(target: Target) -> str:
    """Return what the preprocessor finds true of every core that can run the target's kernels."""
    umaal = target.multiplier == "umaal"
    if target.isa == "x86-64":
        needs = ["defined(__x86_64__)"]
    elif target.isa == "thumb1":
        needs = [_ARM, "__ARM_ARCH >= 6"]
        needs += [f"!{_ARM_STATE}"] * (target.multiplier == "mac")  # only the M profile has CONTROL
    elif target.isa == "arm" and umaal:  # movw came with Thumb-2, a little after umaal
        needs = [_ARM, _ARM_STATE, _THUMB2]
    elif target.isa == "arm":
        needs = [_ARM, _ARM_STATE, *["__ARM_ARCH >= 5"] * (target.cpu in _ARMV5_CORES)]
    else:
        # Only beside Thumb-2 does the DSP extension imply umaal: ARMv5TE has it too.
        needs = [_ARM, _THUMB2, *["defined(__ARM_FEATURE_DSP)"] * umaal]
        needs += [f"!{_ARM_STATE}"] * target.cpu.startswith("cortex-m")
    return " && ".join(needs)


def arm_directives(target: Target, guarded: bool) -> list[str]:
    newer = target.multiplier == "umaal"
    architecture, state = {
        "thumb1": ("armv6-m", "thumb"),
        "thumb2": ("armv7e-m" if newer else "armv7-m", "thumb"),
        "arm": ("armv7-a" if newer else "armv5te", "arm"),
    }.get(target.isa, ("", ""))
    lines = [f".arch {architecture}"]
    # GNU ld refuses to join objects of the A, R and M profiles.
    other = {
        "armv6-m": (_ARM_STATE, "armv6"),
        "armv7-a": ("defined(__ARM_ARCH_7R__) || defined(__ARM_ARCH_8R__)", "armv7-r"),
    }.get(architecture)
    if other and guarded:
        lines = [f"#if {other[0]}", f".arch {other[1]}", "#else", *lines, "#endif"]
    return [*lines, *[f".fpu {target.fpu}"] * target.uses_fpu, f".{state}"]
