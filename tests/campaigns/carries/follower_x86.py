"""What x86-64 instructions do to bounded words."""

import capstone
from unicorn import x86_const

from campaigns.carries.bounds import constant
from campaigns.carries.follower import Follower, NotFollowedError

_X86_FAMILIES = [
    *((f"r{c}x", f"e{c}x", f"{c}x", f"{c}l") for c in "abcd"),
    *((f"r{n}", f"e{n}", n, f"{n}l") for n in ("si", "di", "bp", "sp")),
    *(tuple(f"r{i}{x}" for x in ("", "d", "w", "b")) for i in range(8, 16)),
]
_X86_WHOLE = {name: family[0] for family in _X86_FAMILIES for name in family}
_X86_SHIFTS = {"shl": "left", "shr": "right", "sar": "signed", "ror": "rotate"}


class X86Follower(Follower):
    def __init__(self, program, function):
        super().__init__(program, function, capstone.Cs(capstone.CS_ARCH_X86, capstone.CS_MODE_64))
        self.flags = {"c": self.anything(1), "o": self.anything(1)}

    def _register(self, name, size=8):
        if name.startswith("xmm"):
            return self.registers.get(name) or self.anything(128)
        if name not in _X86_WHOLE:
            raise NotFollowedError
        whole = _X86_WHOLE[name]
        number = getattr(x86_const, f"UC_X86_REG_{whole.upper()}")
        return self.low(
            self.registers.get(whole) or constant(self.engine.reg_read(number)), 8 * size
        )

    def _set(self, name, word, size=8):
        if size < 4:
            word += (
                self.bounds.split(self._register(_X86_WHOLE.get(name, name)), 8 * size)[1]
                * 256**size
            )
        self.registers[_X86_WHOLE.get(name, name)] = word

    def _address(self, instruction, operand):
        total = constant(operand.mem.disp)
        for register, scale in ((operand.mem.base, 1), (operand.mem.index, operand.mem.scale)):
            if (name := instruction.reg_name(register)) == "rip":
                total += constant(instruction.address + instruction.size)
            elif register:
                total += self._register(name) * scale
        return total

    def step(self, instruction):
        name, operands, flags = instruction.mnemonic, instruction.operands, self.flags
        bits = 8 * operands[0].size if operands else 64

        def read(i):
            x = operands[i]
            if x.type == capstone.x86.X86_OP_IMM:
                return constant(x.imm % (1 << bits))
            if x.type == capstone.x86.X86_OP_REG:
                return self._register(instruction.reg_name(x.reg), x.size)
            return self.load(self.fixed(self._address(instruction, x)), x.size)

        def write(i, word):
            if (x := operands[i]).type == capstone.x86.X86_OP_REG:
                self._set(instruction.reg_name(x.reg), word, x.size)
            else:
                self.store(self.fixed(self._address(instruction, x)), x.size, word)

        def set_flags(result, carry=None, overflow=None):
            self.flags_follow_data = not (result.is_constant and (carry or result).is_constant)
            flags.update(c=carry or self.anything(1), o=overflow or self.anything(1))

        sp, zero = self.fixed(self._register("rsp")), constant(0)
        same = len(operands) == 2 and len(set(instruction.op_str.split(", "))) == 1
        if name in ("push", "call"):
            self.store(sp - 8, 8, read(0) if name == "push" else zero)
        elif name == "pop":
            write(0, self.load(sp, 8))
        elif name.startswith("j") or name.endswith(("ret", "nop", "endbr64")):
            if name.startswith("j") and name != "jmp" and self.flags_follow_data:
                raise NotFollowedError
        elif name in ("mov", "movabs", "movzx", "movups", "movaps", "movdqu", "movdqa"):
            write(0, read(1))
        elif name == "lea":
            write(0, self.low(self._address(instruction, operands[1]), bits))
        elif name in ("xorps", "pxor") and same:
            write(0, zero)
        elif name in ("add", "adc", "sub", "sbb", "cmp", "neg"):
            carry = self.take(instruction, flags["c"]) if name in ("adc", "sbb") else zero
            x, y = (zero, read(0)) if name == "neg" else (read(0), read(1))
            result, out = self.sum(x, y, carry, bits, subtract=name[0] != "a")
            set_flags(result, out, zero if same and name in ("sub", "cmp") else None)
            if name != "cmp":
                write(0, result)
        elif name in ("adcx", "adox"):
            carry = self.take(instruction, flags[name[2]])
            result, flags[name[2]] = self.sum(read(0), read(1), carry, bits, subtract=False)
            self.flags_follow_data = True
            write(0, result)
        elif name in ("inc", "dec"):
            result = self.low(read(0) + constant(1 if name == "inc" else -1), bits)
            set_flags(result, flags["c"])
            write(0, result)
        elif name in ("and", "test", "or", "xor"):
            kind = name.replace("test", "and")
            result = zero if same and kind == "xor" else self.logic(kind, read(0), read(1))
            set_flags(result, zero, zero)
            if name != "test":
                write(0, result)
        elif name == "not":
            write(0, constant((1 << bits) - 1) - read(0))
        elif name in ("mul", "mulx") and bits == 64:
            factor = self._register("rax" if name == "mul" else "rdx")
            low, high = self.bounds.split(self.bounds.product(factor, read(-1)), bits)
            if name == "mul":
                set_flags(self.anything(1))
                self.registers |= {"rax": low, "rdx": high}
            else:
                write(1, low)
                write(0, high)
        elif name == "imul" and len(operands) > 1:
            set_flags(self.anything(1))
            write(0, self.low(self.bounds.product(read(-2), read(-1)), bits))
        elif name in _X86_SHIFTS:
            set_flags(read(0))
            write(0, self.shifted(read(0), _X86_SHIFTS[name], self.fixed(read(1)) % bits, bits))
        elif name in ("shld", "shrd"):
            places = self.fixed(read(2)) if name == "shld" else bits - self.fixed(read(2))
            upper, lower = (read(0), read(1)) if name == "shld" else (read(1), read(0))
            set_flags(self.anything(1))
            write(
                0,
                self.shifted(upper, "left", places, bits)
                + self.bounds.split(lower, bits - places)[1],
            )
        elif name in ("setb", "seto", "setae"):
            carry = self.take(instruction, flags["o" if name == "seto" else "c"])
            write(0, constant(1) - carry if name == "setae" else carry)
        elif name.startswith(("set", "cmov")):
            write(0, self.anything(1 if name[0] == "s" else bits))
        else:
            raise NotFollowedError
        self.registers.pop("rsp", None)
