"""Runs allocated kernels by their instructions' meanings, with no assembler or emulator."""

from limbsmith.ir.integers import IntegerAlu
from limbsmith.isa.base import Memory, Pooled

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
        self._run(contract.name)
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

    def _run(self, name):
        for instruction in self.routines[name]:
            form = instruction.form
            if form.timing == "call":
                self.registers |= dict.fromkeys(self.isa.link, 0)
                self._run(instruction.label)
            elif instruction.outputs:
                self._step(instruction)
            for flag in form.clobbers:
                self.registers.pop(flag, None)

    def _step(self, instruction):
        results = instruction.form.meaning(self.alu, *map(self._read, instruction.inputs))
        addresses = [isinstance(x, Memory) and self._address(x) for x in instruction.outputs]
        for place, address, value in zip(instruction.outputs, addresses, results, strict=True):
            (self.memory if address else self.registers)[address or place] = value
        if step := instruction.form.writeback * self.word * len(results):
            self.registers[instruction.addresses()[0].base] += step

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
