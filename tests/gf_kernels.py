"""Builds the kernels of GF(2^m) or GF(3^m) alone, and calls them natively or in the emulator.

kernels = GfKernels(2, ((163, 1), (7, 1), (6, 1), (3, 1), (0, 1)), "cortex-m4", scratch)
kernels.call("mul", [(5,)], [(3,)])  # a list of lanes, each a tuple of planes: [(15,)]
kernels.assert_correct("mul_wide"); kernels.cycles("mul")
"""

import ctypes
from functools import cached_property
from pathlib import Path
from random import Random

from limbsmith.build import Options, build_gf_kernels
from limbsmith.emit.kernel_files.source import kernel_files
from limbsmith.kernels.gf.choice import GfChoice, layouts
from limbsmith.spec.targets import find_target
from limbsmith.verify.arm.machine import Machine
from limbsmith.verify.building.toolchain import HOST, emulated_platform, find_toolchain

_HEADER = """
#include <stdint.h>
typedef uint{bits}_t x_limb;
typedef struct {{ x_limb limb[{limbs}]; }} x_{stem};
typedef struct {{ x_limb limb[2 * {limbs}]; }} x_{stem}_wide;
#define X_LIMB_BITS {bits}
#define X_CODE(name)
#define x_opaque(x) (x)
"""
# A chain of imul takes three cycles a link, which turns the time-stamp counter into core cycles.
_TIMER = """
typedef void kernel(void *, void *, void *);
double cycles(kernel *run, void *r, void *a, void *b) {
    unsigned long long best = -1, chain = -1, x = 3;
    for (int round = 0; round < 300; round++) {
        unsigned long long start = __builtin_ia32_rdtsc();
        for (int i = 0; i < 32; i++) run(r, a, b);
        unsigned long long middle = __builtin_ia32_rdtsc();
        for (int i = 0; i < 100; i++)
            __asm__ volatile(".rept 100\\nimulq %0, %0\\n.endr" : "+r"(x));
        unsigned long long end = __builtin_ia32_rdtsc();
        if (middle - start < best) best = middle - start;
        if (end - middle < chain) chain = end - middle;
    }
    return best / 32.0 * 30000 / chain;
}
"""


class Polynomials:
    """Schoolbook arithmetic on numbers with 16 bits for each coefficient."""

    def __init__(self, p, terms):
        self.p, self.terms, self.m = p, terms, terms[0][0]

    def coefficients(self, planes, count):
        rows = [f"{plane:0{count}b}"[::-1] for plane in planes]
        return [sum(map(int, column)) for column in zip(*rows, strict=True)]

    def planes(self, coefficients):
        return tuple(
            int("".join("01"[x % self.p > plane] for x in reversed(coefficients)), 2)
            for plane in range(self.p - 1)
        )

    def product(self, a, b):
        x, y = (sum(c << 16 * i for i, c in enumerate(z)) for z in (a, b))
        data = (x * y).to_bytes(2 * (len(a) + len(b)), "little")
        return [c % self.p for c in memoryview(data).cast("H")]

    def reduced(self, a):
        a = list(a)
        for top in reversed(range(self.m, len(a))):
            times = a[top] % self.p
            for exponent, sign in self.terms:
                a[top - self.m + exponent] -= sign * times
        return a[: self.m]

    def frobenius(self, a):
        return self.reduced(x for c in a for x in (c, *[0] * (self.p - 1)))

    def result(self, name, a, b=()):
        """Of any kernel but a root."""
        return {
            "add": lambda: [x + y for x, y in zip(a, b, strict=True)],
            "sub": lambda: [x - y for x, y in zip(a, b, strict=True)],
            "neg": lambda: [-x for x in a],
            "copy": lambda: a,
            "mul_wide": lambda: self.product(a, b),
            "mul": lambda: self.reduced(self.product(a, b)),
            "reduce": lambda: self.reduced(a),
            "sqr": lambda: self.frobenius(a),
            "cube": lambda: self.frobenius(a),
        }[name.removeprefix("wide_")]()


class GfKernels:
    """Kernels are named without a stem. Under "vertical" they are those of the lanes."""

    def __init__(self, p, terms, target, scratch, simd="none", options=None, field=None, **choice):
        self.target, self.scratch = find_target(target), Path(scratch)
        choice = GfChoice(simd, **choice)
        self.field = field or layouts(p, terms, self.target, choice)[-1]
        self.built = build_gf_kernels(self.field, self.target, options or Options(), choice)
        self.kernels = {x.contract.name.removeprefix("fp_"): x for x in self.built.kernels}
        self.native = self.target.isa in ("x86-64", "c")
        self.reference = Polynomials(p, terms)

    def _compiled(self, toolchain, name, text):
        self.scratch.mkdir(parents=True, exist_ok=True)
        field, source = self.field, self.scratch / name
        header = _HEADER.format(bits=field.word_bits, limbs=field.limbs, stem=field.stem)
        (self.scratch / "x_compiler.h").write_text(header)
        source.write_text(text)
        toolchain.compile(source, source.with_suffix(".o"), ["-O1", "-fPIC"] * self.native)
        return source.with_suffix(".o")

    @cached_property
    def _program(self):
        toolchain = find_toolchain(HOST if self.native else emulated_platform(self.target))
        ((name, text),) = kernel_files("x", self.built, "", False).items()
        objects = [self._compiled(toolchain, name, text)]
        if self.native:
            return self._library(toolchain, objects, f"{hash(text):x}")
        toolchain.link_image(objects, self.scratch / "x.elf", f"x_{self.field.stem}_mul_wide")
        return Machine.from_elf(self.scratch / "x.elf", self.target.emulator)

    def _library(self, toolchain, objects, name):
        toolchain.link_library(objects, self.scratch / f"lib{name}.so")
        return ctypes.CDLL(str(self.scratch / f"lib{name}.so"))

    @cached_property
    def _timer(self):
        toolchain = find_toolchain(HOST)
        timer = self._library(toolchain, [self._compiled(toolchain, "timer.c", _TIMER)], "timer")
        timer.cycles.restype = ctypes.c_double
        return timer.cycles

    def _buffers(self, name, operands):
        field = self.field
        result, *given = self.kernels[name].contract.parameters
        size = field.word_bits // 8
        return [bytearray(b"\xa5" * result.limbs * size)] + [
            bytearray(field.pack(lanes, self._words(x)).to_bytes(x.limbs * size, "little"))
            for x, lanes in zip(given, operands, strict=True)
        ]

    def _words(self, parameter):
        return self.field.words * parameter.limbs // self.field.limbs

    def _symbol(self, name):
        return f"x_{self.field.stem}_{name}"

    def call(self, name, *operands, over=0):
        """Return the lanes of r, which is written over the operand numbered `over`, from 1."""
        buffers = self._buffers(name, operands)
        buffers[0] = buffers[over]
        if self.native:
            copies = {id(x): _aligned(x) for x in buffers}
            self._program[self._symbol(name)](*(copies[id(x)] for x in buffers))
            result = bytes(copies[id(buffers[0])])
        else:
            effects = self._program.run(self._symbol(name), *buffers)
            assert not effects.clobbered
            result = effects.buffers[0]
        words = self._words(self.kernels[name].contract.parameters[0])
        return self.field.unpack(int.from_bytes(result, "little"), words)

    def cycles(self, name):
        """Of the host's core, or on ARM of the emulator's model (failing that, instructions)."""
        buffers = self._buffers(name, self.operands(name, Random(1)))
        if not self.native:
            result = self._program.call(self._symbol(name), *buffers)
            return result.cycles or result.instructions
        aligned = [_aligned(x, 0) for x in buffers]
        return self._timer(self._program[self._symbol(name)], *[*aligned, None][:3])

    def operands(self, name, random, extreme=False):
        def drawn(count):
            p = self.field.p
            digits = range(1, p) if extreme else range(p)
            return self.reference.planes(random.choices(digits, k=count))

        return [
            [drawn(x.requires.below.bit_length() - 1) for _ in range(self.field.lanes)]
            for x in self.kernels[name].contract.parameters[1:]
        ]

    def assert_correct(self, name, cases=4):
        """Compare with schoolbook arithmetic, also with r written over each operand."""
        contract, random, reference = self.kernels[name].contract, Random(1), self.reference
        result, *given = contract.parameters
        overlaps = [0, *(i + 1 for i, x in enumerate(given) if contract.may_alias(result, x))]
        count = given[0].requires.below.bit_length() - 1
        for case in range(cases):
            operands = self.operands(name, random, extreme=case == 0)
            lanes = self.call(name, *operands, over=overlaps[case % len(overlaps)])
            for got, *inputs in zip(lanes, *operands, strict=True):
                if name in ("sqrt", "cbrt"):
                    assert max(got) >> self.field.m == 0 and got[0] | got[-1] == got[0], name
                    power = reference.frobenius(reference.coefficients(got, count))
                    assert [reference.planes(power)] == inputs, name
                else:
                    terms = (reference.coefficients(x, count) for x in inputs)
                    assert got == reference.planes(reference.result(name, *terms)), name


def _aligned(data, offset=16):
    """Return a copy at this offset from a cache line: kernels may rely on 16 bytes and no more."""
    room = ctypes.create_string_buffer(len(data) + 128)
    start = -ctypes.addressof(room) % 64 + offset
    room[start : start + len(data)] = bytes(data)
    return (ctypes.c_char * len(data)).from_buffer(room, start)
