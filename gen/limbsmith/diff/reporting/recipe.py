"""The commands that build a reproducer as its subject was built, and run it."""

import os
import re
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from limbsmith.diff.building.builder import Builder
from limbsmith.diff.building.compiling import Compiled
from limbsmith.diff.building.linking import find_libgcc
from limbsmith.diff.c_files import C_FOLDER

_MEMORY_ROUTINE = re.compile(r"mem(cpy|move|set|cmp)|__aeabi_mem(cpy|move|set|clr)[48]?")
_SOURCES = (".c", ".h", ".S", ".s")
_OF_LIBGCC = ("__aeabi_", "__gnu_")


@dataclass(frozen=True)
class Recipe:
    commands: tuple[str, ...]  # for a POSIX shell; none can end a C comment
    static: frozenset[str]  # symbols whose file is included in the reproducer
    routines: tuple[str, ...]  # of the C library, which a bare program must supply


def recipe(
    compiled: Compiled, files: Sequence[Path], symbols: Collection[str], own: Path
) -> Recipe:
    """`symbols` are those that the reproducer names, and `own` is its file."""
    builder, arm = compiled.builder, bool(compiled.builder.target.cpu)
    hidden = {x: compiled.hidden[x] for x in symbols if x in compiled.hidden}
    static = {x: holders for x, holders in hidden.items() if holders[-1].suffix in (".c", ".h")}
    included = list(dict.fromkeys(path for holders in static.values() for path in holders))
    driver = _driver(builder, files)

    steps, inputs, first = list[list[str]](), list[str](), list[str]()
    for index, path in enumerate(dict.fromkeys(files), 1):
        name, copy = str(path.absolute()), f"reproducer-{index}"
        if path in included:
            if re.search(r'["\\]', name) or not name.isprintable():  # #include could not spell it
                steps.append(["ln", "-sf", name, name := copy + path.suffix])
            first += ["-include", name]
        elif local := [x for x, holders in hidden.items() if path in holders]:
            if path.suffix in (".S", ".s"):
                steps.append([*driver, "-c", name, "-o", name := f"{copy}.o"])
            exports = [f"--globalize-symbol={x}" for x in local]
            inputs.append(f"{copy}{Path(name).suffix}")
            steps.append([f"{'arm-none-eabi-' * arm}objcopy", *exports, name, inputs[-1]])
        elif path.suffix != ".h":
            inputs.append(name)
    if first:  # -include would act on every source of one command
        steps.append([*driver, "-Dmain=subject_main", *first, "-c", str(own), "-o", "reproducer.o"])
    libraries = [x for x in inputs if x.endswith(".a")]
    rest = [x for x in inputs if x not in libraries]
    rest += libraries * len(libraries)  # they may need each other
    routines, options = _link_options(compiled)
    main = "reproducer.o" if first else str(own)
    steps.append([*driver, main, *rest, *options, "-o", "reproducer"])
    steps.append([*["qemu-arm"] * arm, "./reproducer"])
    return Recipe(tuple(" ".join(map(_quoted, x)) for x in steps), frozenset(static), routines)


def _driver(builder: Builder, files: Sequence[Path]) -> list[str]:
    arm = bool(builder.target.cpu)
    folders = dict.fromkeys(f"-I{x.absolute().parent}" for x in files if x.suffix in _SOURCES)
    user_flags = [_absolute(x) for x in builder.user_flags if x != "-fno-lto"]
    driver = [*builder.toolchain.driver, *builder.toolchain.flags, "-O2", "-g", "-w"]
    driver += ["-ffreestanding"] * arm + ["-ffunction-sections", "-fdata-sections"]
    driver += [*folders, *user_flags, *["-idirafter", str(C_FOLDER / "include")] * arm]
    return driver


def _link_options(compiled: Compiled) -> tuple[tuple[str, ...], list[str]]:
    """Return the routines that the reproducer must define, and the linker's options."""
    builder, toolchain = compiled.builder, compiled.builder.toolchain
    exported = {name for x in compiled.objects for name in x.exported}
    needed = {name for x in compiled.objects for name in x.needed} - exported
    options = ["-Wl,--gc-sections", *(x for x in builder.user_flags if x.startswith("-l"))]
    options += ["-Wl,--allow-multiple-definition"] * bool({"main", "_start"} & exported)
    routines = (
        tuple(sorted(filter(_MEMORY_ROUTINE.fullmatch, needed))) if builder.target.cpu else ()
    )
    if any(not x.startswith(_OF_LIBGCC) for x in needed.difference(routines)):
        options.append("-Wl,--unresolved-symbols=ignore-all")  # the failing call needs none of them
    if not builder.target.cpu:
        return routines, ["-no-pie", *options, "-lm"]
    if "clang" in toolchain.version and len(toolchain.linker) == 1:
        options.append(f"-fuse-ld={toolchain.linker[0]}")
    return routines, ["-nostdlib", "-static", *options, *map(str, find_libgcc(builder))]


def _absolute(flag: str) -> str:
    return f"-I{Path(flag[2:]).absolute()}" if flag.startswith("-I") and flag[2:] else flag


def _quoted(word: str) -> str:
    """Within quotes, '' adds nothing, but parts what C would read as a comment or a trigraph."""
    if not word.isprintable():
        octal = "".join(f"\\{x:03o}" for x in os.fsencode(word))
        return f"\"$(printf '{octal}')\""
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", "''", shlex.quote(word))
