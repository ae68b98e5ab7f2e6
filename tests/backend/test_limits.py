"""--reserve, --execute-only and --section: kept by gen, and enforced by prove and check."""

import json
import re
import shutil
import subprocess
from random import Random

import pytest
from elftools.elf.elffile import ELFFile

from interpreter import Interpreter
from limbsmith import api
from limbsmith.errors import InputError
from limbsmith.isa.lookup import isa_for
from limbsmith.isa.thumb1 import Thumb1
from limbsmith.spec.targets import find_target

P = 0x9E3779B97F4A7C55  # no limb of it is an immediate
ALL = {"execute_only": True, "section": ".linux.lib_fp"}  # a macro, and a stand-in of the runtime
FOLDERS = {
    "cortex-m0plus": {"reserve": "r7,sb", **ALL},
    "cortex-m4f": {"reserve": "r9,fp,s0", **ALL},
    "armv5": {"reserve": "r4,r9", **ALL},
    "x86-64": {"reserve": "rbp,r8", **ALL},
}
RESERVED = {
    "cortex-m0plus": ["r7", "r9"],
    "cortex-m4f": ["r11", "r9", "s0"],
    "armv5": ["r4", "r9"],
    "x86-64": ["r8", "rbp"],
}


@pytest.mark.parametrize("target", FOLDERS)
def test_the_assembled_kernels_keep_every_limit(folder, require, tmp_path, target):
    path, core, output = folder(P, target, **FOLDERS[target]), find_target(target), tmp_path / "o"
    manifest = json.loads((path / "manifest.json").read_text())
    assert manifest["proved"] and manifest["tailoring"]["reserve"] == RESERVED[target]
    assert "--targets" not in manifest["command"]
    prefix, flags = ("arm-none-eabi-", [f"-mcpu={core.cpu}"]) if core.cpu else ("", [])
    command = [require(f"{prefix}gcc"), *flags, "-DX_HAS_FPU", "-c", path / "x_fp_kernels.S"]
    subprocess.run([*command, "-o", output], check=True)
    dump = [require(f"{prefix}objdump"), "-d", *["-Mreg-names-raw"] * bool(core.cpu), output]
    listing = subprocess.run(dump, check=True, capture_output=True, text=True).stdout
    assert not re.search(rf"\b({'|'.join(RESERVED[target])})d?\b|\.word|\[(pc|r15)", listing)
    sections = re.findall(r"Disassembly of section (.*):", listing)
    assert len(sections) == 25 and ".linux.lib_fp.x_fp_mul" in sections
    with output.open("rb") as stream:
        flags = ELFFile(stream).get_section_by_name(sections[0])["sh_flags"]
    assert flags == (0x20000006 if core.cpu else 6)


@pytest.mark.parametrize(
    ("target", "added", "reason"),
    [
        ("cortex-m4f", "push {r9}\npop {r9}", "writes r9, which is reserved"),
        ("cortex-m4f", "ldr r3, =0x12345678", "execute-only"),
        ("x86-64", "movl $1, %r8d", "writes r8, which is reserved"),
    ],
)
def test_prove_and_check_see_a_broken_promise(folder, tmp_path, target, added, reason):
    path = shutil.copytree(folder(P, target, **FOLDERS[target]), tmp_path / "copy")
    source = path / "x_fp_kernels.S"
    start = r"x_fp_copy\)?:\n(    ENDBR\n)?"
    source.write_text(re.sub(start, rf"\g<0>{added}\n", source.read_text()))
    (gap,) = api.prove(path).failures
    assert gap.symbol == "x_fp_copy" and reason in gap.reason
    manifest = json.loads((path / "manifest.json").read_text())
    (path / "manifest.json").write_text(json.dumps(manifest | {"sources": [source.name]}))
    (failure,) = api.check(path).failures
    assert failure.kind == "limit" and reason in failure.message


@pytest.mark.parametrize("target", ["cortex-m0plus", "cortex-m4", "armv5"])
def test_any_constant_is_built_without_a_load_or_a_flag(target):
    isa, random = isa_for(find_target(target)), Random(1)
    values = [256, 1028, 0xFFFC, 0xFFFFFF00, 0xFFFFFFFF, 0x80000001]
    for value in values + [random.getrandbits(32) for _ in range(50)]:
        machine, code = Interpreter(isa, {}), isa.build_quietly("r3", value)
        machine.registers = {}
        machine.execute(code)
        assert machine.registers["r3"] == value
        assert not any(x.form.changes_flags or x.form.timing == "load" for x in code)


def test_thumb1_saves_high_registers_without_a_reserved_low_one():
    isa = Thumb1(reserved=["r7"])
    saved = ["r8", "r9", "r10", "r11", "lr"]
    machine = Interpreter(isa, {})
    before = {name: i for i, name in enumerate(isa.saved)} | {"sp": 1024}
    machine.registers, machine.memory = dict(before), {}
    machine.execute(isa.enter(saved))
    machine.registers |= dict.fromkeys(saved[:4], 99)
    machine.execute(isa.leave(saved))
    assert machine.registers.items() >= before.items()
    assert not any("r7" in x.writes() for x in (*isa.enter(saved), *isa.leave(saved)))


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("cortex-m4", {"reserve": "r2"}, "passes arguments"),
        ("cortex-m4", {"reserve": "ip"}, "r12 cannot be reserved: a linker's veneers"),
        ("cortex-m4", {"reserve": "lr"}, "return address"),
        ("cortex-m4", {"reserve": "rbp"}, "no such register"),
        ("x86-64", {"reserve": "rsp"}, "stack pointer"),
        ("m0+", {"reserve": "r6,r7"}, "only 6 registers .* need 7"),
        ("c32", {"reserve": "r9"}, "portable C"),
        ("c32", {"execute_only": True}, "portable C"),
        ("m0+", {"section": ".data.fast"}, "cannot hold code"),
        ("m0+", {"section": ".bss"}, "cannot hold code"),
        ("m0+", {"section": "a..b"}, "not the name of a section"),
        ("m0+", {"section": 'a", "aw'}, "not the name of a section"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_the_reason(tmp_path, target, options, message):
    with pytest.raises(InputError, match=message):
        api.generate("p256", target=target, output=tmp_path / "x", **options)
    assert not (tmp_path / "x").exists()
