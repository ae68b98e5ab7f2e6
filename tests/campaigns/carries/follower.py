"""Follows one call with bounds for words, to show that an instruction can never see a carry.

What does not depend on the operands is read from the emulator. An instruction that is not known
here, or a branch or address that follows the operands, is an obstacle: nothing after it is shown.
"""

from collections import defaultdict

import unicorn

from campaigns.carries.bounds import Bounds, constant
from limbsmith.diff.cases.c_numbers import admitted_span
from limbsmith.diff.guide.sites import Code
from limbsmith.diff.running.emulator import Emulator
from limbsmith.verify.emulation.memory import BUFFERS

LONG_MULTIPLY = "__aeabi_lmul"


class NotFollowedError(Exception):
    pass


class Follower:
    """A subclass gives `step`, which calls `take` for each carry that goes into an instruction."""

    def __init__(self, program, function, decoder):
        self._emulator, self._function, self.decoder = Emulator(program), function, decoder
        self.engine, self.bounds, decoder.detail = self._emulator.cpu.engine, Bounds(), True
        self.registers, self.flags, self._memory = {}, {}, {}
        self.flags_follow_data = False
        self._taken, self.decoded, self.obstacle = defaultdict(list), {}, None

    def follow(self, case):
        caller = self._emulator.structure(self._function)
        for encoding, place in zip(self._function.inputs, caller.inputs, strict=False):
            limbs = zip(encoding.limb_ranges, encoding.positions, strict=True)
            for i, (allowed, position) in enumerate(limbs):
                assert allowed.start >= 0
                assert not encoding.highest_first
                most = min(allowed[-1], admitted_span(encoding)[1] >> position)
                at = BUFFERS + place[0] + i * encoding.word_bytes
                self.store(at, encoding.word_bytes, self.bounds.unknown(allowed.start, most))
        self.engine.hook_add(unicorn.UC_HOOK_CODE, self._hook)
        self._emulator.run(self._function, case)

    def is_harmless(self, address):
        """Say whether it never sees a carry, if only because the one path does not reach it."""
        image = self._emulator.program.image
        if self._may_follow_obstacle(address) or image.function_at(address)[0] == LONG_MULTIPLY:
            return False
        taken = self._taken[address]
        understood = bool(taken) or address not in self.decoded
        return understood and all(self.bounds.is_always(x, 0) for x in taken)

    def _may_follow_obstacle(self, address):
        if not self.obstacle:
            return False
        image = self._emulator.program.image
        start = image.address(self._function.symbol) & ~1
        if image.function_at(self.obstacle)[1] != start or image.function_at(address)[1] != start:
            return True
        later = Code(image, self._emulator.cpu.architecture).reach(self.obstacle)
        return any(x.address == address for x in later)

    def take(self, instruction, carry):
        self._taken[instruction.address].append(carry)
        return carry

    def _hook(self, _engine, address, size, _):
        if self.obstacle or self._emulator.program.image.function_at(address)[0] == "?":
            return
        if address not in self.decoded:
            code = bytes(self.engine.mem_read(address, size)) if size < 16 else b""
            self.decoded[address] = next(self.decoder.disasm(code, address), None)
        try:
            if self.decoded[address]:
                self.step(self.decoded[address])
        except NotFollowedError:
            self.obstacle = address

    def anything(self, bits):
        return self.bounds.unknown(0, (1 << bits) - 1)

    def low(self, word, bits):
        return self.bounds.split(word, bits)[0]

    def fixed(self, word):
        if not word.is_constant:
            raise NotFollowedError
        return word.least

    def load(self, address, size):
        total, at = constant(0), address
        while at < address + size:
            word, start, length = self._memory.get(at) or (None, at, 1)
            count = min(start + length, address + size) - at
            if any(self._memory.get(at + i) is not self._memory.get(at) for i in range(count)):
                count = 1
            word = word or constant(self.engine.mem_read(at, 1)[0])
            part = self.low(
                self.bounds.split(word, 8 * (at - start))[1] if at > start else word, 8 * count
            )
            total, at = total + part * 256 ** (at - address), at + count
        return total

    def store(self, address, size, word):
        entry = None if word.is_constant else (word, address, size)
        self._memory |= dict.fromkeys(range(address, address + size), entry)

    def shifted(self, word, kind, places, bits):
        if not places:
            return word
        if kind == "left":
            return self.low(word, bits - places) * (1 << places)
        low, high = self.bounds.split(word, places)
        if kind == "rotate":
            return high + low * (1 << bits - places)
        if kind == "signed":
            return high + self.bounds.split(word, bits - 1)[1] * (
                (1 << bits) - (1 << bits - places)
            )
        return high

    def logic(self, name, x, y):
        if x.is_constant and y.is_constant:
            return constant(
                {"and": int.__and__, "or": int.__or__, "xor": int.__xor__}[name](x.least, y.least)
            )
        for one, other in ((x, y), (y, x)):
            if name == "and" and one.is_constant and one.least & one.least + 1 == 0:
                return self.low(other, one.least.bit_length()) if one.least else one
            if name != "and" and all(
                c % (1 << one.most.bit_length()) == 0 for c in other.terms.values()
            ):
                return one + other
        if name == "and":
            return self.bounds.unknown(0, min(x.most, y.most))
        return self.anything(max(x.most, y.most).bit_length())

    def sum(self, x, y, carry, bits, *, subtract):
        """Return the result, and the carry or the borrow."""
        low, high = self.bounds.split(x - y - carry if subtract else x + y + carry, bits)
        return low, high * -1 if subtract else high
