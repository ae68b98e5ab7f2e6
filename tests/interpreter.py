"""Runs allocated kernels by their instructions' meanings, with no assembler or emulator."""

from random import Random

from limbsmith.ir.integers import IntegerAlu
from limbsmith.isa.base import Memory, Pooled
from limbsmith.isa.meanings import add_low, subtract_low

STACK_TOP, OPERANDS, SPACING = 0x800000, 0x100000, 0x4000


class Interpreter:
    """Anything that is read before it is written, or after a call lost it, is a KeyError."""

    def __init__(self, isa, routines):
        self.isa, self.routines = isa, routines
        self.alu, self.word = IntegerAlu(isa.word_bits), isa.word_bytes

    def call(self, contract, inputs, aliases=()):
        """Return (outputs by name, the returned register). `aliases` share one address."""
        isa, bits = self.isa, self.isa.word_bits
        saved = {name: 0xC0DE00 + i for i, name in enumerate(isa.saved)}
        self.registers, self.memory, places = saved | {isa.stack_pointer: STACK_TOP}, {}, {}
        for i, (x, register) in enumerate(zip(contract.parameters, isa.arguments, strict=False)):
            places[x.name] = OPERANDS + SPACING * (0 if x.name in aliases else i + 1)
            self.registers[register] = inputs[x.name] if x.type == "bool" else places[x.name]
            for j in range(x.limbs if x.name in inputs else 0):
                limb = inputs[x.name] >> bits * j & (1 << bits) - 1
                self.memory[places[x.name] + self.word * j] = limb
        self._enter(contract.name)
        saved.pop("lr", None)
        assert {name: self.registers[name] for name in saved} == saved
        assert self.registers[isa.stack_pointer] == STACK_TOP
        outputs = {
            x.name: sum(
                self.memory[places[x.name] + self.word * j] << bits * j for j in range(x.limbs)
            )
            for x in contract.parameters
            if contract.writes(x)
        }
        return outputs, self.registers.get(isa.result)

    def _enter(self, name):
        self.registers[self.isa.stack_pointer] -= self.isa.call_bytes
        self.execute(self.routines[name])
        self.registers[self.isa.stack_pointer] += self.isa.call_bytes

    def execute(self, code):
        for instruction in code:
            form = instruction.form
            if form.timing == "call":
                self.registers |= dict.fromkeys(self.isa.link, 0)
                self._enter(instruction.label)
            elif self.isa.mode and form is self.isa.mode.read:
                self.registers[instruction.outputs[0]] = 0  # the prover follows the mode
            elif instruction.outputs:
                self._step(instruction)
            for flag in form.clobbers:
                self.registers.pop(flag, None)

    def _step(self, instruction):
        if instruction.form.bits:
            self._vector_step(instruction)
            return
        inputs, meaning = [self._read(x) for x in instruction.inputs], instruction.form.meaning
        # Addresses keep their full width when a test shrinks the words.
        is_address = meaning in (add_low, subtract_low) and max(inputs) >> self.isa.word_bits
        results = meaning(IntegerAlu(8 * self.word) if is_address else self.alu, *inputs)
        addresses = [isinstance(x, Memory) and self._address(x) for x in instruction.outputs]
        for place, address, value in zip(instruction.outputs, addresses, results, strict=True):
            (self.memory if address else self.registers)[address or place] = value
        if step := instruction.form.writeback * self.word * len(results):
            self.registers[instruction.addresses()[0].base] += step

    def _vector_step(self, instruction):
        form, (destination,) = instruction.form, instruction.outputs
        (result,) = form.meaning(self.alu, *map(self._read_vector, instruction.inputs, form.inputs))
        if not isinstance(destination, Memory):
            self.registers[destination] = result
            return
        for i, address in enumerate(self._limbs(destination, form.outputs[0])):
            self.memory[address] = result >> 64 * i & (1 << 64) - 1

    def _read_vector(self, place, operand):
        if not isinstance(place, Memory):
            return self._read(place) % (1 << (operand.bits or 64))
        return sum(self.memory[x] << 64 * i for i, x in enumerate(self._limbs(place, operand)))

    def _limbs(self, place, operand):
        start = self._address(place)
        assert not (operand.aligned and start % 16)
        return range(start, start + operand.bits // 8, self.word)

    def _address(self, place):
        return self.registers[place.base] + place.offset

    def _read(self, place):
        if isinstance(place, Memory):
            return self.memory[self._address(place)]
        if isinstance(place, Pooled):
            return place.value
        return self.registers[place] if isinstance(place, str) else place


def interpreter_for(kernels):
    every = (*kernels.helpers, *kernels.kernels)
    return Interpreter(kernels.isa, {x.contract.name: x.lowered.code for x in every})


def edge_heavy(random, below, bits):
    ones = (1 << bits) - 1
    if random.random() < 0.3:
        return below - 1 - random.randrange(min(below, 2))
    limbs = (random.choice((0, 1, ones, ones, random.getrandbits(bits))) for _ in range(600))
    count = -(-below.bit_length() // bits)
    return sum(limb << bits * i for i, limb in zip(range(count), limbs, strict=False)) % below


def assert_meets_contract(machine, contract, cases):
    random, bits = Random(1), machine.isa.word_bits
    first = contract.parameters[0]
    twins = [x.name for x in contract.parameters if contract.may_alias(first, x)]
    for case in range(cases):
        inputs = {
            x.name: edge_heavy(random, x.requires.below, bits)
            for x in contract.parameters
            if x.requires
        }
        aliased = case % 2 and twins and not first.requires
        aliases = (first.name, random.choice(twins)) if aliased else ()
        outputs, returned = machine.call(contract, inputs, aliases)
        assert all(x.accepts(outputs[x.name], inputs) for x in contract.outputs), contract.name
        assert not contract.verdict or returned == contract.verdict.holds(inputs), contract.name
