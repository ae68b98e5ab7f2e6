"""What operating systems ask of x86-64 assembly: CET, PIC, the stack, and their object formats."""

import re
import subprocess
from itertools import pairwise

import pytest
from elftools.elf.elffile import ELFFile

from limbsmith.backend.frame import open_frame
from limbsmith.isa.x86 import X86

P = "mersenne127"
ENDBR64 = bytes.fromhex("f30f1efa")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_shared_library_keeps_cet_and_has_no_executable_stack(
    folder, require, tmp_path, compiler
):
    library, source = tmp_path / "x.so", folder(P, "x86-64") / "x_fp_kernels.S"
    flags = "-fcf-protection -shared -nostdlib -Wl,-z,text,-z,cet-report=error,--fatal-warnings"
    subprocess.run([require(compiler), *flags.split(), source, "-o", library], check=True)
    with library.open("rb") as stream:
        elf = ELFFile(stream)
        (stack,) = elf.iter_segments("PT_GNU_STACK")
        assert stack["p_flags"] == 6  # read and write
        assert bytes.fromhex("020000c0 04000000 03000000") in (
            elf.get_section_by_name(".note.gnu.property").data()
        )
        text = elf.get_section_by_name(".text")
        symbols = [x for x in elf.get_section_by_name(".dynsym").iter_symbols() if x.name]
        starts = [x["st_value"] - text["sh_addr"] for x in symbols]
        assert len(starts) == 25
        assert {text.data()[x : x + 4] for x in starts} == {ENDBR64}


@pytest.mark.parametrize(
    ("triple", "symbol"), [("x86_64-apple-macos", "_x_fp_mul"), ("x86_64-w64-mingw32", "x_fp_mul")]
)
def test_it_assembles_for_macos_and_windows(folder, require, tmp_path, triple, symbol):
    source, output = folder(P, "x86-64") / "x_fp_kernels.S", tmp_path / "x.o"
    command = [require("clang"), f"--target={triple}", "-fcf-protection", "-Werror", "-c", source]
    subprocess.run([*command, "-o", output], check=True)
    assert re.search(rb"(?<![_\w])" + symbol.encode() + b"\0", output.read_bytes())


@pytest.mark.parametrize("size", [8, 4088, 4096, 4104, 8192, 20000])
def test_a_frame_skips_no_page(size):
    isa, sp, touched = X86(has_adx=False), 0, [0]
    for text in map(isa.text, open_frame(size, isa)):
        if step := re.fullmatch(r"leaq (\S+)\(%rsp\), %rsp", text):
            sp += int(step[1], 0)
        else:
            assert text.endswith(", (%rsp)")
            touched.append(sp)
    assert sp == -size
    touched.append(sp - 8)  # by a call
    assert all(x - y <= 4096 for x, y in pairwise(touched))
