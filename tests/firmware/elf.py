"""What is in an object file or an image."""

import io
import re

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from firmware.images import run


def read_elf(path):
    return ELFFile(io.BytesIO(path.read_bytes()))


def symbols(path):
    return list(read_elf(path).get_section_by_name(".symtab").iter_symbols())


def names(path):
    return {x.name for x in symbols(path)}


def writable_bytes(path):
    sections = read_elf(path).iter_sections()
    return sum(x["sh_size"] for x in sections if x["sh_flags"] & SH_FLAGS.SHF_WRITE)


def disassembly(build, *objects):
    """Return each instruction as binutils writes it, without its address or a comment."""
    tool = "arm-none-eabi-objdump" if build.board.cpu else "objdump"
    names = ["-Mreg-names-std"] if build.board.cpu else []
    text = run(tool, "-d", "--no-show-raw-insn", *names, *objects)
    lines = (x.partition(":\t")[2] for x in text.splitlines())
    return [" ".join(re.split(r"[;@<]|# ", x)[0].split()) for x in lines if x]
