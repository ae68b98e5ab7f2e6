"""The prover trusts each vector form's meaning, and that it changes nothing else. A CPU judges."""

import ctypes
from copy import copy
from random import Random

import pytest

from isa import native
from isa.specimens import X86_REGISTERS
from isa.stepper import source_text
from limbsmith.ir.integers import IntegerAlu
from limbsmith.isa.base import Instruction, Memory, Pooled
from limbsmith.isa.lookup import isa_for
from limbsmith.isa.reader import Reader
from limbsmith.isa.x86_vectors import ZERO_UPPER
from limbsmith.spec.targets import find_target

VECTORS = tuple(f"xmm{i}" for i in range(16))
REGISTERS = (*VECTORS, *X86_REGISTERS)
CELL, WINDOW, DRAWS = 32, 512, 8
EDGES = (b"\x00", b"\x00", b"\xff", b"\x80", b"\x7f", b"\x01")


def specimens(isa):
    random = Random(1)

    def place(form, name, operand, draw):
        if operand.immediate and "pclmul" in form.syntax:
            return (0, 1, 16, 17)[draw % 4]
        if operand.immediate:
            return random.randrange((256, 16, 64, 33)[draw % 4])
        if operand.memory and (draw >= DRAWS - 3 or not operand.register):
            if draw == DRAWS - 1 and name != "d" and operand.bits > 64:
                return Pooled(random.getrandbits(operand.bits - 8), operand.bits)
            base = random.choice(("rsp", "rbp", "r12", "r13", "rdx", "r8"))
            return Memory(base, random.choice((0, 112, 128, -128, -144)))
        return random.choice(VECTORS if operand.bits else X86_REGISTERS)

    for form in isa.vectors.forms():
        for draw in range(DRAWS):
            inputs = [
                place(form, *x, draw) for x in zip(form.input_names, form.inputs, strict=True)
            ]
            outputs = [inputs[0] if x.tied else place(form, "d", x, draw) for x in form.outputs]
            instruction = Instruction(form, inputs, outputs)
            isa.vectors.shorten(instruction)
            if "pxor" not in form.syntax or len({*inputs, *outputs}) > 1 or not inputs:
                yield instruction  # the one left out is written as clearing is, and read as that


def source(isa, instructions):
    """`run(i)` loads `state`, runs instruction i and stores it again. `sizes` has the lengths."""
    move, letter = ("vmovups", "y") if isa.vectors.avx else ("movups", "x")
    pairs = [
        (move if x in VECTORS else "movq", f"state+{CELL * i}(%rip)", x.replace("xm", letter + "m"))
        for i, x in enumerate(REGISTERS)
    ]
    lines = ["#define CONSTANT(name, value) 1f(%rip)", ".global run, state, sizes", ".text", "run:"]
    lines += [f"pushq %{x}" for x in isa.saved]
    lines += ["leaq starts(%rip), %rax", "pushq (%rax,%rdi,8)"]
    lines += [f"{op} {cell}, %{x}" for op, cell, x in pairs] + ["call *(%rsp)"]
    lines += [f"{op} %{x}, {cell}" for op, cell, x in pairs]
    lines += [f"popq %{x}" for x in ("rax", *isa.saved[::-1])] + ["ret"]
    for i, x in enumerate(instructions):
        text = source_text(isa, x)
        lines += [f"start{i}: {text}", f"end{i}: ret", ".p2align 5"]
        lines += [f"1: .octa {y.value % 2**128}, {y.value >> 128}" for y in pooled(x)]
    numbers = range(len(instructions))
    lines += [".data", f"state: .space {CELL * len(REGISTERS)}", "starts:"]
    lines += [f".quad start{i}" for i in numbers]
    return "\n".join([*lines, "sizes:", *(f".long end{i} - start{i}" for i in numbers), ""])


def pooled(instruction):
    return [x for x in instruction.inputs if type(x) is Pooled]


class Subject:
    def __init__(self, id, scratch):
        target = find_target(id)
        self.isa = isa_for(target)
        self.instructions = list(specimens(self.isa))
        self.library = native.load(source(self.isa, self.instructions), scratch, target.vectors)
        self.state = (ctypes.c_char * (CELL * len(REGISTERS))).in_dll(self.library, "state")
        self.memory = native.aligned(WINDOW, 32)

    def disagrees(self, index, random, claimed=None):
        instruction, widest = claimed or self.instructions[index], self.isa.vectors.bits
        form, middle = instruction.form, WINDOW // 2

        def noise(size):
            if random.randrange(2):
                return random.randbytes(size)
            return b"".join(random.choices([x * 2 for x in EDGES] + [b"\x7f\x00"], k=size // 2))

        state = {x: noise(widest // 8 if x in VECTORS else 8) for x in REGISTERS}
        state = {x: int.from_bytes(y, "little") for x, y in state.items()}
        state |= {x.base: ctypes.addressof(self.memory) + middle for x in instruction.addresses()}
        self.memory[:] = memory = noise(WINDOW)
        self.state[:] = b"".join(x.to_bytes(CELL, "little") for x in state.values())

        def read(place, bits):
            if type(place) is Memory:
                return int.from_bytes(memory[middle + place.offset :][: bits // 8], "little")
            return state[place] % 2**bits if type(place) is str else getattr(place, "value", place)

        inputs = zip(instruction.inputs, form.inputs, strict=True)
        results = form.meaning(IntegerAlu(64), *(read(x, y.bits or 64) for x, y in inputs))
        for place, operand, value in zip(instruction.outputs, form.outputs, results, strict=True):
            if type(place) is Memory:
                start, data = middle + place.offset, value.to_bytes(operand.bits // 8, "little")
                memory = memory[:start] + data + memory[start + len(data) :]
            else:
                state[place] = value
        if form is ZERO_UPPER:
            state |= {x: state[x] % 2**128 for x in VECTORS}
        self.library.run(index)
        wanted = b"".join(x.to_bytes(CELL, "little") for x in state.values())
        return (self.state.raw, self.memory.raw) != (wanted, memory)


@pytest.fixture(scope="module", params=["x86-64-base", "x86-64"])
def subject(request, tmp_path_factory):
    return Subject(request.param, tmp_path_factory.mktemp("vectors"))


@pytest.mark.parametrize("trials", [1, pytest.param(4, marks=pytest.mark.slow)])
def test_each_instruction_does_what_its_form_says_and_nothing_else(subject, trials):
    random = Random(trials)
    wrong = [
        subject.isa.text(x)
        for i, x in enumerate(subject.instructions)
        if all(y.base != "rsp" for y in x.addresses())
        and any(subject.disagrees(i, random) for _ in range(trials))
    ]
    assert wrong == []


def test_each_size_is_the_assemblers(subject):
    isa, instructions = subject.isa, subject.instructions
    sizes = (ctypes.c_int * len(instructions)).in_dll(subject.library, "sizes")
    split = not native.has("vpclmulqdq") and isa.vectors.named.get(("pclmulqdq", 256))
    pairs = zip(instructions, sizes, strict=True)
    assert [isa.text(x) for x, size in pairs if x.form is not split and isa.size(x) != size] == []


def test_each_instruction_is_read_back_but_not_in_a_prime_field(subject):
    def parts(x):
        return x and (x.form, list(x.inputs), list(x.outputs))

    reader, prime_reader = Reader(subject.isa, vectors=True), Reader(subject.isa)
    texts = {x: source_text(subject.isa, x) for x in subject.instructions}
    assert [text for x, text in texts.items() if parts(reader.read(text)) != parts(x)] == []
    assert [text for text in texts.values() if prime_reader.read(text)] == []


def test_a_false_form_is_noticed(subject):
    named = subject.isa.vectors.named
    index, true = next(x for x in enumerate(subject.instructions) if x[1].form is named["por", 128])
    false = Instruction(copy(true.form), true.inputs, true.outputs)
    false.form.meaning = named["pxor", 128].meaning
    assert subject.disagrees(index, Random(1), false)
