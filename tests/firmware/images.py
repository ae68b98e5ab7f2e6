"""Whole programs with no library: a folder, the start-up code of examples/firmware, and QEMU."""

import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from folder_files import declared
from limbsmith.emit.manifest import read_manifest

ROOT = Path(__file__).parents[2]
EXAMPLE, PROGRAMS = ROOT / "examples" / "firmware", Path(__file__).with_name("c")
COMPILERS = ("gcc", "clang")
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror")


@dataclass(frozen=True)
class Board:
    machine: str  # of qemu-system-arm, or a CPU of qemu-x86_64
    cpu: str = ""  # empty for x86-64
    fpu: str = ""
    script: str = ""

    @property
    def is_cortex_m(self):
        return self.cpu.startswith("cortex-m")


_M0 = Board("microbit", "cortex-m0", "", "microbit")
_M4 = Board("mps2-an386", "cortex-m4", "fpv4-sp-d16", "mps2")
BOARDS = {
    "cortex-m0plus": _M0,
    "cortex-m0plus-mul32": _M0,
    "cortex-m3": Board("mps2-an385", "cortex-m3", "", "mps2"),
    "cortex-m4": _M4,
    "cortex-m4f": _M4,
    "armv5": Board("versatilepb", "arm926ej-s", "vfp", "versatilepb"),
    "armv7-a": Board("vexpress-a9", "cortex-a9", "vfpv3-d16", "vexpress"),
    "x86-64": Board("Broadwell"),
    "x86-64-base": Board("Nehalem"),
    "c32": _M4,
    "c64": Board("Nehalem"),
}


def run(*command, cwd=None):
    """Return what a tool prints. It must succeed, and give no warning."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    said = f"{' '.join(map(str, command))}\n{done.stdout[-2000:]}{done.stderr[:4000]}"
    assert done.returncode == 0 and not done.stderr, said
    return done.stdout


@dataclass(frozen=True)
class Build:
    """A user's choice of compiler and flags."""

    target: str
    compiler: str = "gcc"
    level: str = "-Os"
    lto: bool = False
    frame_pointer: bool = False
    float_abi: str = ""  # the least that the target needs
    short_enums: bool = False
    thumb: bool = False  # on a core that has ARM state too
    language: str = "c99"
    gc: bool = False
    extra: tuple[str, ...] = ()

    def __str__(self):
        words = (x if value is True else value for x, value in vars(self).items() if x != "extra")
        return "-".join(x.lstrip("-") for x in words if x)

    @property
    def board(self):
        return BOARDS[self.target]

    @property
    def driver(self):
        if not self.board.cpu:
            return (self.compiler,)
        gcc = self.compiler == "gcc"
        return ("arm-none-eabi-gcc",) if gcc else ("clang", "--target=arm-none-eabi")

    @property
    def flags(self):
        """Those of every step. With no -ffreestanding, compilers are quickest to call memset."""
        board = self.board
        flags = [
            self.level,
            *["-flto"] * self.lto,
            f"-f{'no-' * (not self.short_enums)}short-enums",
        ]
        flags.append(f"-f{'no-' * self.frame_pointer}omit-frame-pointer")
        if board.cpu:
            abi = self.float_abi or ("hard" if self.target == "cortex-m4f" else "soft")
            state = "-mthumb" if self.thumb or board.is_cortex_m else "-marm"
            flags += [f"-mcpu={board.cpu}", state, f"-mfloat-abi={abi}"]
            flags += [f"-mfpu={board.fpu}"] * (abi != "soft")
        else:
            flags.append("-fno-stack-protector")
        return (*flags, *self.extra)

    def compile(self, sources, work, *flags):
        """Return an object for each file. As in most Makefiles, assembly gets the C's warnings."""
        plus = "++" in self.language
        language = [f"-std={self.language}", *["-xc++", "-fno-exceptions"] * plus]
        for suffix, options in ((".c", language), (".S", [])):
            if files := [x for x in sources if x.suffix == suffix]:
                run(*self.driver, *self.flags, *WARNINGS, *options, *flags, "-c", *files, cwd=work)
        return [work / f"{x.stem}.o" for x in sources]

    def compile_folder(self, folder, work):
        return self.compile([folder / x for x in read_manifest(folder).sources], work)

    def assemble_folder(self, folder, work, *flags):
        return self.compile(sorted(folder.glob("*.S")), work, *flags)

    def link(self, objects, work, *options):
        """Add the start-up code. An undefined symbol is an error, as there is no library."""
        board, start = self.board, [PROGRAMS / "linux.c", EXAMPLE / "format.c"]
        if board.cpu:
            vectors = "vectors_cortex_m.c" if board.is_cortex_m else "vectors_arm.S"
            start[:1] = (EXAMPLE / x for x in (vectors, "start.c", "semihosting.c"))
            options += (f"-L{EXAMPLE}", "-T", EXAMPLE / "boards" / f"{board.script}.ld")
        in_c = replace(self, language="c99")
        objects = [*objects, *in_c.compile(start, work, f"-I{EXAMPLE}")]
        options += ("-fuse-ld=lld",) if self.compiler == "clang" else ("-flto-partition=one",)
        options += (
            "-nostdlib",
            "-static",
            "-Wl,--fatal-warnings",
            *["-Wl,--gc-sections"] * self.gc,
        )
        run(*self.driver, *self.flags, *WARNINGS, *options, *objects, "-o", work / "image.elf")
        return work / "image.elf"

    def image(self, folder, program, work, *flags, compiled=()):
        """Without gc, every public function stays in the image, even under LTO."""
        main = self.compile([program], work, f"-I{folder}", f"-I{EXAMPLE}", *flags)
        objects = [*main, *(compiled or self.compile_folder(folder, work))]
        kept = [f"-Wl,-u,{x}" for x in public_functions(folder)]
        if self.gc and not self.lto:  # linkers forgive an undefined symbol in what they drop
            self.link(objects, work, *kept)
        return self.link(objects, work, *kept * (not self.gc))


def public_functions(folder):
    name = read_manifest(folder).name
    return [f"{name}_{x}" for x in sorted(declared(folder, name))]


def boot(board, image, *options, status=0):
    """Return the lines "name value" that the program wrote, as a dictionary."""
    command = ["qemu-x86_64", "-cpu", board.machine, *options, image]
    if board.cpu:
        command = ["qemu-system-arm", "-M", board.machine, "-kernel", image, *options]
        command += ["-display", "none", "-serial", "null", "-monitor", "none", "-nic", "none"]
        command += ["-chardev", "stdio,id=out", "-semihosting-config", "enable=on,chardev=out"]
        if not board.is_cortex_m:
            command += ["-audiodev", "none,id=none", "-global", "pl041.audiodev=none"]
    done = subprocess.run(
        command,
        cwd=image.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == status, f"{board.machine}:\n{done.stdout}{done.stderr}"
    return dict(x.partition(" ")[::2] for x in done.stdout.splitlines())
