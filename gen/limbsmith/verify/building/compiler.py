"""The user's own compiler and flags, so that figures hold for the user's build."""

import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace

from limbsmith.errors import InputError, MissingToolError
from limbsmith.spec.wording import shown
from limbsmith.verify.building.toolchain import X86_64, Platform, Toolchain, find_toolchain

Words = str | Sequence[str] | None  # a list, or one text to be split as a shell would


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...] = ()  # empty: the first that is found
    flags: tuple[str, ...] | None = None  # None: limbsmith's own

    @property
    def optimises_at_link(self) -> bool:
        last = [x for x in self.flags or () if x.startswith(("-flto", "-fno-lto"))][-1:]
        return bool(last) and last != ["-fno-lto"]

    @property
    def options(self) -> list[str]:
        """The arguments of a command that name this compiler again."""
        cc = [f"--cc={shlex.join(self.command)}"] * bool(self.command)
        return cc if self.flags is None else [*cc, f"--cflags={shlex.join(self.flags)}"]

    def toolchain(self, platform: Platform) -> Toolchain:
        """Flags that name the platform come first, but for those that the user's replace."""
        if self == ANY_COMPILER:
            return find_toolchain(platform)
        found = self._named(platform) if self.command else find_toolchain(platform)
        given = {x.partition("=")[0] for x in (*self.command, *(self.flags or ()))}
        given |= {"-mcpu"} if "-march" in given else set()
        given |= {"--target"} if "-target" in given else set()
        flags = tuple(x for x in found.flags if x.partition("=")[0] not in given)
        return replace(found, flags=flags, linker=() if self.optimises_at_link else found.linker)

    def _named(self, platform: Platform) -> Toolchain:
        if not (path := shutil.which(self.command[0])):
            raise MissingToolError(
                f"--cc '{shown(self.command[0])}' was not found.\n"
                "  Name a GCC or a Clang that is on PATH, or give its path."
            )
        # Not resolved: a compiler behind a link may go by the name of that link.
        toolchain = Toolchain((os.path.abspath(path), *self.command[1:]))  # noqa: PTH100
        clang, flags = "clang" in toolchain.version, list[str]()
        if platform.cpu:
            flags += ["--target=arm-none-eabi"] * clang
            flags += [f"-mcpu={platform.cpu}", f"-m{platform.isa}"]
            flags += [f"-mfpu={platform.fpu}", "-mfloat-abi=softfp"] * bool(platform.fpu)
        elif platform == X86_64:
            flags += ["--target=x86_64-linux-gnu"] * clang
        return replace(toolchain, flags=tuple(flags))


ANY_COMPILER = Compiler()


def parse_compiler(cc: Words, cflags: Words) -> Compiler:
    command = _words("--cc", cc)
    if cc is not None and not command:
        raise InputError("--cc names no compiler. For example: --cc arm-none-eabi-gcc")
    return Compiler(command, None if cflags is None else _words("--cflags", cflags))


def _words(option: str, given: Words) -> tuple[str, ...]:
    try:
        words = tuple(shlex.split(given) if isinstance(given, str) else given or ())
    except ValueError as error:
        raise InputError(f"{option} cannot be split into words: {str(error).lower()}.") from error
    if any("\0" in x for x in words):
        raise InputError(f"{option} has a NUL in it.")
    return words
