"""Whether an object file is for the target's processor."""

from elftools.common.exceptions import ELFError

from limbsmith.diff.building.object_files import ObjectFile
from limbsmith.diff.running.machine import emulated_architecture
from limbsmith.errors import InputError
from limbsmith.spec.target import Target

_THUMB_2, _VFP_REGISTERS = 2, 1  # values of Tag_THUMB_ISA_use and Tag_ABI_VFP_args


def _attributes(built: ObjectFile) -> dict[str, object]:
    if built.elf["e_machine"] != "EM_ARM":
        return {}
    try:
        return {
            attribute.tag: attribute.value
            for section in built.elf.iter_sections("SHT_ARM_ATTRIBUTES")
            for vendor in section.iter_subsections("aeabi")
            for scope in vendor.iter_subsubsections()
            for attribute in scope.iter_attributes()
        }
    except ELFError:  # a tag that is newer than the reader
        return {}


def is_hard_float(built: ObjectFile) -> bool:
    return _attributes(built).get("TAG_ABI_VFP_ARGS") == _VFP_REGISTERS


def check_machine(built: ObjectFile, target: Target, *, compiled_here: bool = False) -> None:
    elf, architecture = built.elf, emulated_architecture(target)
    machine, bits = ("EM_ARM", 32) if target.cpu else ("EM_X86_64", 64)
    advice = "Check --cc and --cflags." if compiled_here else "Name its core with --target."
    if (elf["e_machine"], elf.elfclass, elf.little_endian) != (machine, bits, True):
        order = "" if elf.little_endian else "big-endian "
        problem = f"is for {order}{elf.elfclass}-bit {elf.get_machine_arch()}"
    elif elf["e_type"] != "ET_REL":
        raise InputError(f"{built.origin} is already linked. Give its objects or its sources.")
    elif "__gnu_lto_slim" in built.exported:
        raise InputError(f"{built.origin} holds no machine code.\n  Build it without -flto.")
    elif not target.cpu or compiled_here:
        return
    elif architecture.thumb_only and any(x.name[:2] == "$a" for x in built.symbols):
        problem = "has code in ARM state"
    elif not architecture.it_register and _attributes(built).get("TAG_THUMB_ISA_USE") == _THUMB_2:
        problem = "was built for Thumb-2"
    elif "d8" not in architecture.saved and is_hard_float(built):
        problem = "was built for a core with an FPU"
    else:
        return
    raise InputError(f"{built.origin} {problem}, but the target is {target.id}.\n  {advice}")
