"""The prover trusts each form's meaning, and that it changes nothing else. Unicorn judges both."""

from copy import copy
from random import Random

import pytest

from isa.specimens import specimens
from isa.stepper import Stepper, source_text
from limbsmith.ir.integers import IntegerAlu
from limbsmith.isa import aapcs, meanings
from limbsmith.isa.base import Instruction, Memory, Pooled
from limbsmith.isa.lookup import isa_for
from limbsmith.isa.reader import Reader
from limbsmith.spec.targets import find_target, load_targets
from limbsmith.verify.emulation.memory import BUFFERS

TRIALS = 24
WINDOW = 0x2000  # bytes of memory that are watched; every base points near the start
# ARM state has these forms on every target, but an ARMv5 core does not.
LATER_CORE = {"armv5": ("armv7-a", ("umaal", "movw", "movt", "vmov"))}


def distinct_targets():
    """Return the first target of each instruction set, and of each variant of one."""
    firsts = {}
    for target in load_targets().values():
        if target.isa != "c":
            firsts.setdefault((target.isa, getattr(isa_for(target), "before_v6", None)), target.id)
    return list(firsts.values())


class Subject:
    def __init__(self, id, scratch):
        self.isa = isa_for(find_target(id))
        self.instructions = specimens(self.isa)
        later, mnemonics = LATER_CORE.get(id, (id, ()))
        by_core = {}
        for x in self.instructions:
            by_core.setdefault(later if x.form.syntax.startswith(mnemonics) else id, []).append(x)
        self.steppers = [
            Stepper(self.isa, find_target(core), some, scratch / core)
            for core, some in by_core.items()
        ]


@pytest.fixture(scope="module", params=distinct_targets())
def subject(request, tmp_path_factory):
    return Subject(request.param, tmp_path_factory.mktemp("isa"))


def draw_state(isa, stepper, instruction, random, trial):
    bits = isa.word_bits
    ones, half = 2**bits - 1, 2 ** (bits // 2)
    edges = (
        0,
        0,
        1,
        ones,
        ones,
        ones - 1,
        ones // 2,
        ones // 2 + 1,
        half - 1,
        half,
        ones - half + 1,
    )
    state = {x: random.getrandbits(bits) for x in stepper.registers}
    words = [
        random.choice(edges) if random.randrange(4) else random.getrandbits(bits)
        for _ in instruction.inputs
    ]
    # The first trials pair zeros and ones with every setting of the flags: there a carry decides.
    if trial < 16:
        words[:2] = [ones * (trial >> i & 1) for i in (2, 3)][: len(words)]
    if instruction.form.timing == "jump" or "pc" in instruction.outputs:
        words = [stepper.callee | stepper.thumb] * len(words)
        state |= dict.fromkeys(isa.link, stepper.callee | stepper.thumb)
    placed = list(zip(instruction.inputs, words, strict=True))
    state |= {x: word for x, word in placed if type(x) is str}
    state |= {x: trial >> i & 1 for i, x in enumerate(stepper.flags)}
    for base in (isa.stack_pointer, *(x.base for x in instruction.addresses())):
        state[base] = BUFFERS + 0x800 + 8 * random.randrange(32)
    if instruction.form.timing == "jump" and not isa.link:
        placed.append((Memory(isa.stack_pointer, 0), stepper.callee))
    for place, word in placed:
        if type(place) is Memory:
            stepper.memory[span(isa, state, place)] = word.to_bytes(isa.word_bytes, "little")
    return state


def span(isa, state, place):
    start = state[place.base] + place.offset - BUFFERS
    return slice(start, start + isa.word_bytes)


def predict(isa, stepper, instruction, state, following):
    """Return the state and memory that the form promises. Clobbered flags are left out."""
    form, sp, memory = instruction.form, isa.stack_pointer, bytearray(stepper.memory[:WINDOW])
    after = state | {"pc": following}

    def read(place):
        if type(place) is Memory:
            return int.from_bytes(memory[span(isa, state, place)], "little")
        return (
            state[place] if type(place) is str else place.value if type(place) is Pooled else place
        )

    results = form.meaning(IntegerAlu(isa.word_bits), *map(read, instruction.inputs))
    writes = list(zip(instruction.outputs, results, strict=True))
    if form.writeback:
        places = instruction.addresses()
        after[places[0].base] += form.writeback * isa.word_bytes * len(places)
    if form.timing == "call":
        link = isa.link[0] if isa.link else Memory(sp, -isa.call_bytes)
        writes += [(link, after["pc"] | stepper.thumb), ("pc", stepper.callee)]
        after[sp] -= isa.call_bytes
    elif form.timing == "jump":
        writes.append(("pc", read(isa.link[0] if isa.link else Memory(sp, 0))))
        after[sp] += isa.call_bytes
    for place, value in writes:
        if type(place) is Memory:
            memory[span(isa, state, place)] = value.to_bytes(isa.word_bytes, "little")
        else:
            after[place] = value & ~1 if place == "pc" and stepper.thumb else value
    return {x: value for x, value in after.items() if x not in form.clobbers}, memory


def disagreement(isa, stepper, instruction, claimed=None):
    """Run `instruction`, and say how it first differs from its form, or from `claimed`."""
    random, claimed = Random(1), claimed or instruction
    following = stepper.starts[instruction] + isa.size(instruction)
    stepper.memory[:WINDOW] = random.randbytes(WINDOW)
    for trial in range(TRIALS):
        state = draw_state(isa, stepper, instruction, random, trial)
        wanted, memory = predict(isa, stepper, claimed, state, following)
        got = stepper.step(instruction, state, random.getrandbits(32))
        wrong = [f"{x} is {got[x]:#x}, not {y:#x}" for x, y in wanted.items() if got[x] != y]
        if wrong or stepper.memory[:WINDOW] != memory:
            given = {x: hex(state[x]) for x in (*instruction.reads(), *stepper.flags)}
            return f"{isa.text(instruction)}: {', '.join(wrong) or 'memory differs'}, for {given}"
    return None


def test_no_form_is_left_out(subject):
    isa, instructions = subject.isa, subject.instructions
    transfers = {x.form for x in (*isa.enter(isa.saved[:1]), *isa.leave(isa.saved[:1]))}
    transfers |= {aapcs.LOAD_MANY, aapcs.STORE_MANY} if isa.has_transfers else set()
    assert {x.form for x in instructions} == {*isa.forms(), *transfers}
    for form in isa.forms():
        for i, operand in enumerate(form.inputs):
            kinds = {type(x.inputs[i]) for x in instructions if x.form is form}
            allowed = {str: operand.register, int: operand.immediate, Memory: operand.memory}
            assert kinds >= {kind for kind, may in allowed.items() if may}, form


def test_each_instruction_does_what_its_form_says_and_nothing_else(subject):
    found = [
        disagreement(subject.isa, stepper, x)
        for stepper in subject.steppers
        for x in stepper.starts
        if x.form.timing != "none"
    ]
    assert [x for x in found if x] == []
    assert [x.warnings for x in subject.steppers if x.warnings] == []


def test_each_instruction_is_read_back_from_its_text(subject):
    def parts(x):
        return x and (x.form, list(x.inputs), list(x.outputs), x.label)

    reader = Reader(subject.isa)
    texts = {x: source_text(subject.isa, x) for x in subject.instructions}
    assert [text for x, text in texts.items() if parts(reader.read(text)) != parts(x)] == []


@pytest.mark.parametrize("fault", ["ignores the carry", "hides its flag"])
def test_a_false_form_is_noticed(subject, fault):
    isa, stepper = subject.isa, subject.steppers[0]
    true = next(
        x for x in stepper.starts if x.form is isa.basics.add_carry and x.inputs[0] != x.inputs[1]
    )
    false = Instruction(copy(true.form), true.inputs, true.outputs)
    if fault == "ignores the carry":
        false.form.meaning = lambda alu, x, y, carry: meanings.add(alu, x, y)
    else:
        false.form.meaning, false.outputs = meanings.add_low, true.outputs[:1]
    assert disagreement(isa, stepper, true, false)
