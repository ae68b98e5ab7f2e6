"""Finds a C compiler for a platform: the system's Clang, then GCC, then the Clang in ziglang."""

import importlib.util
import os
import platform as host
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from limbsmith.errors import CheckError, InputError, MissingToolError
from limbsmith.spec.target import Target

VARIABLE = "LIMBSMITH_TOOLCHAIN"
_SOFT = ("-mfloat-abi=soft",)
_ZIG_FPUS = {"fpv4-sp-d16": "+vfp4d16sp", "vfpv3-d16": "+vfp3d16"}

HOST_IS_X86_64 = host.machine().lower() in ("x86_64", "amd64")


class BuildError(CheckError):
    """A compiler or linker refused its input. The message is its own."""


@dataclass(frozen=True)
class Platform:
    """What code is built for. All but "host" give ELF files, for the emulator."""

    isa: Literal["host", "x86-64", "arm", "thumb"]
    cpu: str = ""
    fpu: str = ""  # for -mfpu, where the kernels use its registers


HOST, X86_64 = Platform("host"), Platform("x86-64")
# On Linux the objects that the emulator traces are the very ones that run natively.
HOST_MAKES_X86_64_ELF = HOST_IS_X86_64 and sys.platform == "linux"


def emulated_platform(target: Target) -> Platform:
    """Return the platform on which the emulator runs a target's code. Portable C takes x86-64."""
    if target.isa in ("x86-64", "c"):
        return X86_64
    return Platform("arm" if target.isa == "arm" else "thumb", target.cpu, target.fpu)


def run_tool(command: Sequence[str | Path], folder: Path | None = None) -> str:
    """Run a program without a shell, and return what it printed."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise MissingToolError(f"{command[0]} cannot be run: {error.strerror}.") from error
    if done.returncode:
        raise BuildError(done.stdout.strip() or f"{command[0]} ended with {done.returncode}")
    return done.stdout


@cache
def _version(driver: tuple[str, ...]) -> str:
    try:
        return run_tool([*driver, "--version"]).partition("\n")[0].strip()
    except BuildError as error:
        raise MissingToolError(f"{' '.join(driver)} does not work: {error}") from error


@dataclass(frozen=True)
class Toolchain:
    driver: tuple[str, ...]
    flags: tuple[str, ...] = ()  # those that name the platform
    linker: tuple[str, ...] = ()  # takes the options of GNU ld; empty: the driver links

    @property
    def version(self) -> str:
        return _version(self.driver)

    def compile(self, source: Path, output: Path, flags: Sequence[str] = ()) -> str:
        """Compile or assemble one file, and return the warnings."""
        command = [*self.driver, *self.flags, *flags, "-c", source.name]
        return run_tool([*command, "-o", output.absolute()], source.parent)

    def link_image(
        self, objects: Sequence[Path], output: Path, entry: str, options: Sequence[str] = ()
    ) -> None:
        """Link a program for the emulator: no start-up code and no library."""
        if self.linker:
            run_tool([*self.linker, "-static", "-e", entry, *options, *objects, "-o", output])
            return
        # Only LLD is sure to read the objects of Clang's -flto.
        lld = ["-fuse-ld=lld"] * ("clang" in self.version and bool(_which("ld.lld")))
        passed = [f"-Wl,{x}" for x in (f"-e,{entry}", "--build-id=none", *options)]
        command = [*self.driver, *lld, *self.flags, "-w", "-nostdlib", "-static", *passed]
        run_tool([*command, *objects, "-o", output])

    def link_library(self, objects: Sequence[Path], output: Path) -> None:
        """Link a shared library for the host. Only macOS insists on its C library."""
        bare = [] if sys.platform == "darwin" else ["-nostdlib", "-Wl,-Bsymbolic"]
        run_tool([*self.driver, *self.flags, "-shared", *bare, *objects, "-o", output])


def _which(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def _arm_flags(platform: Platform) -> tuple[str, ...]:
    floats = (f"-mfpu={platform.fpu}", "-mfloat-abi=softfp") if platform.fpu else _SOFT
    return f"-mcpu={platform.cpu}", f"-m{platform.isa}", *floats


def _gnu_linker(platform: Platform) -> str | None:
    if platform == X86_64:
        return _which("x86_64-linux-gnu-ld") or (_which("ld") if HOST_MAKES_X86_64_ELF else None)
    return _which("arm-none-eabi-ld")


def _clang(platform: Platform) -> Toolchain | None:
    if not (clang := _which("clang")):
        return None
    if platform == HOST:
        return Toolchain((clang,)) if _which("ld") else None
    if not (linker := _which("ld.lld") or _gnu_linker(platform)):
        return None
    if platform == X86_64:
        return Toolchain((clang,), ("--target=x86_64-linux-gnu",), (linker,))
    return Toolchain((clang,), ("--target=arm-none-eabi", *_arm_flags(platform)), (linker,))


def _gcc(platform: Platform) -> Toolchain | None:
    if platform == HOST:
        return Toolchain((gcc,)) if (gcc := _which("gcc")) and _which("ld") else None
    if platform == X86_64:
        gcc = _which("gcc" if HOST_MAKES_X86_64_ELF else "x86_64-linux-gnu-gcc")
    else:
        gcc = _which("arm-none-eabi-gcc")
    if not gcc or not (linker := _gnu_linker(platform)):
        return None
    return Toolchain((gcc,), () if platform == X86_64 else _arm_flags(platform), (linker,))


def _zig(platform: Platform) -> Toolchain | None:
    package = importlib.util.find_spec("ziglang")
    if package is None or package.origin is None:
        return None
    # `python -m ziglang` does no more than start this program.
    zig = str(Path(package.origin).with_name("zig"))
    flags: tuple[str, ...] = ("-fno-sanitize=undefined", "-g0", "-mcpu=baseline")
    if platform == HOST:
        return Toolchain((zig, "cc"), flags)
    if platform == X86_64:
        flags += ("--target=x86_64-linux-gnu",)
    else:
        cpu = platform.cpu.replace("-", "_") + _ZIG_FPUS.get(platform.fpu, "")
        flags = (*flags[:2], f"--target={platform.isa}-freestanding-eabi", f"-mcpu={cpu}")
    return Toolchain((zig, "cc"), flags, (zig, "ld.lld"))


FAMILIES: Mapping[str, Callable[[Platform], Toolchain | None]] = {
    "clang": _clang,
    "gcc": _gcc,
    "zig": _zig,
}


def find_toolchain(platform: Platform, family: str | None = None) -> Toolchain:
    """Return the first toolchain found, or the one that `family` or LIMBSMITH_TOOLCHAIN names."""
    family = family or os.environ.get(VARIABLE) or None
    if family and family not in FAMILIES:
        raise InputError(f"{VARIABLE} is '{family}', but must be one of {', '.join(FAMILIES)}.")
    for name in [family] if family else FAMILIES:
        if toolchain := FAMILIES[name](platform):
            return toolchain
    arm = platform.isa in ("arm", "thumb")
    ways = {
        "clang": "Clang and LLD (`apt install clang lld`)",
        "gcc": f"GCC (`apt install {'gcc-arm-none-eabi' if arm else 'gcc'}`)",
        "zig": f"ziglang, which needs no root (`{sys.executable} -m pip install ziglang`)",
    }
    what = "this machine" if platform == HOST else platform.cpu or platform.isa
    advice = ways[family] if family else ", or ".join(ways.values())
    raise MissingToolError(f"No C compiler for {what} was found.\n  Install {advice}.")
