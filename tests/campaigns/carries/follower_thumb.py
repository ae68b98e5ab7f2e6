"""What Thumb instructions do to bounded words."""

from collections import defaultdict

import capstone
from unicorn import arm_const

from campaigns.carries.bounds import constant
from campaigns.carries.follower import LONG_MULTIPLY, Follower, NotFollowedError

_ARM_SHIFTS = {"lsl": "left", "lsr": "right", "asr": "signed", "ror": "rotate"}
_ARM_SHIFT_TYPES = {
    getattr(capstone.arm, f"ARM_SFT_{x.upper()}"): y for x, y in _ARM_SHIFTS.items()
}
_ARM_LOGIC = {"and": "and", "tst": "and", "orr": "or", "orn": "or", "eor": "xor"}
_OVERWRITING = ("mov", "movs", "mvn")
_ARM_SIZES = {"": 4, "d": 4, "h": 2, "b": 1}


class ThumbFollower(Follower):
    """The flag is kept as ARM keeps it: after a subtraction, 1 is no borrow."""

    def __init__(self, program, function):
        mode = capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS
        super().__init__(program, function, capstone.Cs(capstone.CS_ARCH_ARM, mode))
        self._carry, self._guessed, self._put_aside = self.anything(1), set(), {}
        self._holders, self._used, self._passed_on = {}, set(), defaultdict(list)
        self._multiply, self._resume = program.image.symbols.get(LONG_MULTIPLY, 0) & ~1, None

    def is_harmless(self, address):
        """A compiler may repeat an addition for its carry alone, which may then never be set."""
        outs = self._passed_on[address]
        unused = address not in self._used and address not in self._holders.values()
        if outs and unused and not self._may_follow_obstacle(address):
            idle = all(self.bounds.is_always(x, 0) for x in outs)
            return idle or super().is_harmless(address)
        return super().is_harmless(address)

    def _register(self, instruction, register):
        if (name := instruction.reg_name(register)) == "pc":
            return constant(instruction.address + 4 & ~3)
        if name.startswith("d"):
            raise NotFollowedError
        self._used.add(self._holders.get(name))
        number = getattr(arm_const, f"UC_ARM_REG_{name.upper()}")
        return self.registers.get(name) or constant(self.engine.reg_read(number))

    def _read(self, instruction, i):
        x = instruction.operands[i]
        if x.type == capstone.arm.ARM_OP_IMM:
            return constant(x.imm % 2**32)
        if x.type != capstone.arm.ARM_OP_MEM:
            if x.shift.type and x.shift.type not in _ARM_SHIFT_TYPES:
                raise NotFollowedError
            word = self._register(instruction, x.reg)
            return self.shifted(word, _ARM_SHIFT_TYPES.get(x.shift.type), x.shift.value, 32)
        offset = constant(x.mem.disp if "], " not in instruction.op_str else 0)
        if x.mem.index:
            offset = self._register(instruction, x.mem.index) * (1 << x.shift.value)
        return self.low(self._register(instruction, x.mem.base) + offset, 32)

    def _write(self, instruction, i, word):
        name = instruction.reg_name(instruction.operands[i].reg)
        if name == "pc":
            self.fixed(word)
        self._holders[name] = instruction.address
        self.registers[name] = None if word.is_constant else word

    def _transfer(self, instruction, name):
        count = len(instruction.operands)
        if name in ("push", "pop"):
            moved, size = range(count), 4
            at = self.engine.reg_read(arm_const.UC_ARM_REG_SP) - 4 * count * (name == "push")
        elif name[2] == "m":
            moved, size = range(1, count), 4
            at = self.fixed(self._read(instruction, 0)) - 4 * len(moved) * name.endswith("db")
        elif name[3:] in _ARM_SIZES:
            moved, size = range(1 + name.endswith("d")), _ARM_SIZES[name[3:]]
            at = self.fixed(self._read(instruction, len(moved)))
        else:
            raise NotFollowedError
        for k, i in enumerate(moved):
            if name.startswith(("ld", "pop")):
                self._write(instruction, i, self.load(at + size * k, size))
            else:
                self.store(at + size * k, size, self.low(self._read(instruction, i), 8 * size))

    def _move_flags(self, instruction, name):
        """A compiler may keep the flags in a register for a while."""
        if name == "mrs":
            word = self.anything(32)
            self._put_aside[tuple(word.terms.items())] = self._carry
            self._write(instruction, 0, word)
        else:
            key = tuple(self._read(instruction, 1).terms.items())
            self._carry, self.flags_follow_data = self._put_aside.get(key) or self.anything(1), True

    def _enter_block(self, it):
        """Under a condition that follows the data, what an instruction may write is unknown."""
        code = bytes(self.engine.mem_read(it.address, 18))
        _, *block = self.decoder.disasm(code, it.address, len(it.mnemonic))
        self.decoded |= {x.address: x for x in block}
        self._guessed = {x.address for x in block if self.flags_follow_data}
        for x in block if self.flags_follow_data else ():
            if x.insn_name() not in ("mov", "mvn", "add", "sub") or x.mnemonic[3:-2].startswith(
                "s"
            ):
                raise NotFollowedError
            small = x.insn_name() == "mov" and self._read(x, 1).most | self._read(x, 0).most == 1
            self._write(x, 0, self.anything(1 if small else 32))

    def step(self, instruction):
        """The ABI's 64-bit multiplication may branch, so it is taken as one step."""
        if instruction.address == self._resume:
            self._resume = None
        if instruction.address == self._multiply:
            a, b, c, d = (
                self._register(instruction, capstone.arm.ARM_REG_R0 + i) for i in range(4)
            )
            low, high = self.bounds.split(self.bounds.product(a + b * 2**32, c + d * 2**32), 32)
            self.registers |= {x: self.anything(32) for x in ("r2", "r3", "ip")}
            self.registers |= {"r0": low, "r1": self.low(high, 32)}
            self._carry, self.flags_follow_data = self.anything(1), True
            self._resume = self.engine.reg_read(arm_const.UC_ARM_REG_LR) & ~1
        if not self._resume:
            self._step(instruction)

    def _step(self, instruction):
        name, count = instruction.insn_name(), len(instruction.operands)
        sets = instruction.mnemonic.startswith(f"{name}s") or name in ("cmp", "cmn", "tst")
        always = instruction.cc in (capstone.arm.ARM_CC_AL, capstone.arm.ARM_CC_INVALID)
        if name == "it":
            return self._enter_block(instruction)
        if instruction.address in self._guessed:
            return None
        if self.flags_follow_data and not always:
            raise NotFollowedError
        if name.startswith(("ld", "st", "push", "pop")):
            return self._transfer(instruction, name)
        if name in ("mrs", "msr"):
            return self._move_flags(instruction, name)
        overwrites = name in _OVERWRITING or (count == 3 and name in ("adc", "add", "sub", "sbc"))
        values = [self._read(instruction, i) if i or not overwrites else None for i in range(count)]
        x, y = [None, None, *values][-2:]
        zero, one, results = constant(0), constant(1), []
        if name in ("b", "bl", "bx", "blx", "cbz", "cbnz", "nop", "hint"):
            for value in values:
                self.fixed(value)
            self.registers |= {"lr": None} if name in ("bl", "blx") else {}
        elif name in ("mov", "movs", "movw", "vmov"):
            results = values[count // 2 :]
        elif name in ("movt", "adr"):
            results = [constant(self.fixed(values[0]) if name == "movt" else 0)]
        elif name in ("add", "addw", "adc", "cmn", "sub", "subw", "sbc", "cmp", "rsb"):
            subtract = name[0] != "a" and name != "cmn"
            carry = zero
            if name in ("adc", "sbc"):
                carry = self.take(instruction, one - self._carry if subtract else self._carry)
            result, out = self.sum(
                *((y, x) if name == "rsb" else (x, y)), carry, 32, subtract=subtract
            )
            self._carry = (one - out if subtract else out) if sets else self._carry
            results = [result]
            self._passed_on[instruction.address].append(out)
        elif name in _ARM_LOGIC or name in ("bic", "mvn"):
            if name in ("bic", "mvn", "orn"):
                y = constant(2**32 - 1) - y
            cleared = name == "eor" and x == y
            results = [
                zero
                if cleared
                else y
                if name == "mvn"
                else self.logic(_ARM_LOGIC.get(name, "and"), x, y)
            ]
            self._carry = self.anything(1) if sets and instruction.size == 4 else self._carry
        elif name in _ARM_SHIFTS:
            applied = instruction.operands[-1].shift.type
            results = [y if applied else self.shifted(x, _ARM_SHIFTS[name], self.fixed(y), 32)]
            self._carry = self.anything(1) if sets else self._carry
        elif name in ("uxth", "uxtb"):
            results = [self.low(y, 8 * _ARM_SIZES[name[3]])]
        elif name == "ubfx":
            results = [self.low(self.shifted(values[1], "right", x.least, 32), y.least)]
        elif name in ("mul", "mla"):
            total = self.bounds.product(*values[1:3]) if count > 2 else self.bounds.product(x, y)
            results = [self.low(total + y if name == "mla" else total, 32)]
        elif name in ("umull", "umlal", "umaal"):
            added = {
                "umull": zero,
                "umlal": values[0] + values[1] * 2**32,
                "umaal": values[0] + values[1],
            }
            low, high = self.bounds.split(self.bounds.product(x, y) + added[name], 32)
            results = [low, self.low(high, 32)]
        else:
            raise NotFollowedError
        if sets:
            self.flags_follow_data = not all(x.is_constant for x in (*results, *values[-2:]) if x)
        for i, result in enumerate(results if name not in ("cmp", "cmn", "tst") else ()):
            self._write(instruction, i, result)
        return None
