"""A curve's folder, built without a warning or a library, and called on this machine or emulated.

Both kinds of program take ints and bytes, and return the result register and each buffer's bytes.
"""

import ctypes
import re
from typing import NamedTuple

from limbsmith.emit.manifest import read_manifest
from limbsmith.verify.building.image import Image
from limbsmith.verify.building.toolchain import HOST, emulated_platform, find_toolchain
from limbsmith.verify.emulation.memory import BUFFERS, Memory
from limbsmith.verify.emulation.recorder import Recorder, Recording
from limbsmith.verify.emulation.runner import architecture_of
from limbsmith.verify.rig import runs_natively
from runtime.host_library import unity_sources

STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror")
WARNINGS = ("-std=c99", *STRICT)
# The size of each type, in elements of Fp.
_ELEMENTS = {"fp": 1, "g1": 3, "g2": 6, "gt": 12, "fp12": 12}


class Reply(NamedTuple):
    returned: bool  # of a function that returns a bool
    buffers: list[bytes]
    recording: Recording | None = None


class Inside(NamedTuple):
    """An argument that points into an earlier one."""

    argument: int
    offset: int = 0


class Pointers(NamedTuple):
    """An argument that is an array of pointers, each to these bytes, or null."""

    targets: list[bytes | None]

    def at(self, address, word_bytes):
        """Return the array, with what it points to behind it."""
        array, data = b"", b""
        for x in self.targets:
            place = address + word_bytes * len(self.targets) + len(data)
            array += (0 if x is None else place).to_bytes(word_bytes, "little")
            data += x or b""
        return array + data


def _compile(folder, work, toolchain, flags):
    # Portable kernels stay apart, because their private typedefs would shadow others' locals.
    sources = unity_sources(folder, work, apart=(".S", "_kernels.c"))
    if "-DX_NO_FUSE" in flags:
        sources.remove(folder / "x_fused_kernels.S")
    objects = [work / f"{x.stem}.o" for x in sources]
    for source, output in zip(sources, objects, strict=True):
        toolchain.compile(source, output, [*WARNINGS, *flags, f"-I{folder.absolute()}"])
    return objects


class Program:
    def __init__(self, folder):
        self.manifest = read_manifest(folder)
        self.field, self.curve = self.manifest.field, self.manifest.pairing
        if self.curve:
            lines = int(re.search(r"X_MILLER_LINES (\d+)", (folder / "x.h").read_text())[1])
            self._elements = _ELEMENTS | {"g2_prepared": 4 * lines}
        elif self.manifest.isogeny:
            degree = self.manifest.isogeny.degree
            self._elements = _ELEMENTS | {"fq": degree, "xz": 2 * degree, "xz_curve": 2 * degree}

    def room(self, kind, count=1):
        element = self.field.limbs * self.field.word_bits // 8
        return b"\xff" * element * self._elements[kind] * count

    def make(self, kind, function, *arguments):
        """Return the object that the function writes first."""
        return self.call(function, self.room(kind), *arguments).buffers[0]

    def encode(self, numbers):
        return b"".join(int(x).to_bytes(self.field.bytes) for x in numbers)

    def to_bytes(self, kind, value):
        out = bytes(self.field.bytes * {"g1": 2, "g2": 4, "gt": 12}[kind])
        return self.call(f"{kind}_to_bytes", out, value).buffers[0]


class NativeProgram(Program):
    def __init__(self, folder, work, family=None, flags=("-O2",)):
        super().__init__(folder)
        toolchain, path = find_toolchain(HOST, family), work / "curve.so"
        flags = [*flags, "-fPIC", "-fno-stack-protector"]
        toolchain.link_library(_compile(folder, work, toolchain, flags), path)
        self._library = ctypes.CDLL(str(path))

    def call(self, function, *arguments):
        symbol = self._library[f"x_{function}"]
        symbol.restype = ctypes.c_bool
        passed = []
        for x in arguments:
            if isinstance(x, Inside):
                passed.append(ctypes.byref(passed[x.argument], x.offset))
            elif isinstance(x, Pointers):
                passed.append(ctypes.create_string_buffer(len(x.at(0, 8))))
                passed[-1].raw = x.at(ctypes.addressof(passed[-1]), ctypes.sizeof(ctypes.c_void_p))
            elif isinstance(x, int):
                passed.append(ctypes.c_size_t(x))
            else:
                passed.append(ctypes.create_string_buffer(x, len(x)))
        return Reply(symbol(*passed), [x.raw for x in passed if isinstance(x, ctypes.Array)])


class EmulatedProgram(Program):
    """It is linked with no library, so an undefined symbol is an error."""

    def __init__(self, folder, work, family=None, flags=("-O2",), **recorded):
        super().__init__(folder)
        target, path = self.manifest.target, work / "curve.elf"
        toolchain = find_toolchain(emulated_platform(target), family)
        toolchain.link_image(_compile(folder, work, toolchain, flags), path, "x_selftest")
        self._memory = Memory(Image.from_elf(path))
        self._recorder = Recorder(architecture_of(target), self._memory, **recorded)

    def call(self, function, *arguments):
        ram, words, places, end = self._memory.buffers, [], [], 0
        for x in arguments:
            if isinstance(x, Inside):
                words.append(words[x.argument] + x.offset)
                continue
            words.append(x if isinstance(x, int) else BUFFERS + end)
            if isinstance(x, Pointers):
                x = x.at(words[-1], architecture_of(self.manifest.target).word_bytes)
            if isinstance(x, bytes):
                places.append(slice(end, end + len(x)))
                ram[places[-1]] = x
                end += len(x) + 15 & -16
        entry = self._memory.image.address(f"x_{function}")
        recording = self._recorder.call(entry, words, max_blocks=1 << 30)
        assert not recording.clobbered, f"{function} does not restore {recording.clobbered}"
        return Reply(recording.returned & 0xFF != 0, [ram[x] for x in places], recording)

    def stack_used(self):
        """Return the most bytes that any call has written since the last time this was asked."""
        return self._memory.wipe_stack()


def program_of(folder, work, family=None, flags=("-O2",)):
    native = runs_natively(read_manifest(folder).target)
    return (NativeProgram if native else EmulatedProgram)(folder, work, family, flags)
