"""What compilers make of the runtime for ARM: no warning, no library call, and no leak."""

import random
import subprocess

import pytest
import unicorn
from unicorn import arm_const

from limbsmith.emit.manifest import read_manifest
from limbsmith.verify.building.image import Image
from runtime.curve_program import WARNINGS
from runtime.host_library import unity_sources

# Three limbs, so that no size is a power of two, and enough 2-adicity for two levels of sqrt.
P = 2**80 + 41 * 2**18 + 1

BUILDS = [
    *(
        ("cortex-m0plus", "-mthumb", compiler, level, "fast", "montgomery")
        for compiler in ("gcc", "clang")
        for level in ("-O0", "-O1", "-O2", "-O3", "-Os")
    ),
    ("cortex-m0plus", "-mthumb", "clang", "-Os", "small", "sparse"),
    ("cortex-m4", "-mthumb", "gcc", "-O2", "fast", "montgomery"),
    ("cortex-m4", "-mthumb", "clang", "-O2", "fast", "barrett"),
    ("armv5", "-marm", "clang", "-O2", "fast", "montgomery"),
    ("cortex-m0plus", "-mthumb", "gcc", "-O2", "fast", "barrett"),
    ("armv5", "-mthumb", "gcc", "-Os", "fast", "sparse"),
]

CODE, DATA, STACK, RETURN = 0x10000, 0x200000, 0x20F000, 0x20FF00
R, A, BYTES = DATA, DATA + 0x400, DATA + 0x800
# Each function's arguments. A and BYTES point at secrets.
CALLS = {
    "fp_from_bytes": (R, BYTES),
    "fp_to_bytes": (R, A),
    "fp_reduce_bytes": (R, BYTES, 30),
    "fp_is_odd": (A,),
    "fp_inv": (R, A),
    "fp_inv_batch": (A, A, 2),
    "fp_sqrt": (R, A),
    "fp_is_square": (A,),
    "fp_pow": (R, A, BYTES, 2),
}


class Machine:
    def __init__(self, image: Image) -> None:
        self.image, self.uc = image, unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_ARM)
        self.uc.mem_map(0, DATA + 0x10000)
        for section in image.sections:
            self.uc.mem_write(section.address, section.data)

    def call(self, function: str, *arguments: int) -> int:
        for i, argument in enumerate(arguments):
            self.uc.reg_write(arm_const.UC_ARM_REG_R0 + i, argument)
        self.uc.reg_write(arm_const.UC_ARM_REG_SP, STACK)
        self.uc.reg_write(arm_const.UC_ARM_REG_LR, RETURN)
        self.uc.emu_start(self.image.address(f"x_{function}"), RETURN)
        return self.uc.reg_read(arm_const.UC_ARM_REG_R0)

    def record_blocks(self) -> list[int]:
        blocks: list[int] = []
        self.uc.hook_add(unicorn.UC_HOOK_BLOCK, lambda _, address, *__: blocks.append(address))
        self.uc.ctl_flush_tb()
        return blocks


@pytest.mark.slow
@pytest.mark.parametrize(("target", "state", "compiler", "level", "profile", "reduction"), BUILDS)
def test_it_builds_alone_passes_its_self_test_and_never_branches_on_a_secret(
    folder, require, tmp_path, target, state, compiler, level, profile, reduction
) -> None:
    generated = folder(P, target, profile=profile, reduction=reduction, prove=False)
    manifest = read_manifest(generated)
    driver = [require("arm-none-eabi-gcc")]
    if compiler == "clang":
        driver = [require("clang"), "--target=arm-none-eabi"]
    flags = [f"-mcpu={manifest.target.cpu}", state, level, *WARNINGS, f"-I{generated}", "-c"]
    subprocess.run([*driver, *flags, *unity_sources(generated, tmp_path)], cwd=tmp_path, check=True)
    link = [require("arm-none-eabi-ld"), "-e", "x_selftest", f"-Ttext={CODE:#x}", "-o", "image"]
    subprocess.run([*link, *tmp_path.glob("*.o")], cwd=tmp_path, check=True)

    image = Image.from_elf(tmp_path / "image")
    assert image.static_ram_bytes == 0
    machine = Machine(image)
    assert machine.call("selftest") == 1

    blocks, rng = machine.record_blocks(), random.Random(1)
    non_square = next(a for a in range(2, P) if pow(a, P // 2, P) != 1)
    secrets = [
        (0, bytes(30)),
        (non_square, b"\xff" * 30),
        (pow(rng.randrange(P), 2, P), b"\0" + rng.randbytes(29)),
    ]
    for function, arguments in CALLS.items():
        paths = set()
        for a, data in secrets:
            machine.uc.mem_write(A, manifest.field.stored(a).to_bytes(12, "little") * 2)
            machine.uc.mem_write(BYTES, data)
            blocks.clear()
            machine.call(function, *arguments)
            paths.add(tuple(blocks))
        assert len(paths) == 1 and blocks, function
