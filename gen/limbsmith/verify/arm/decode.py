"""What the timing models need to know about each instruction, from Capstone."""

from dataclasses import dataclass
from enum import Enum, auto

import capstone
from capstone import arm_const as cs

from limbsmith.verify.arm.decoder import arm_decoder
from limbsmith.verify.building.image import EmulationError


class Kind(Enum):
    ALU = auto()
    MUL = auto()  # 32 x 32 -> 32
    MUL_HALF = auto()  # 16-bit DSP multiplies
    MUL_LONG = auto()  # 32 x 32 -> 64
    DIV = auto()
    LOAD = auto()
    STORE = auto()
    LOAD_PAIR = auto()
    STORE_PAIR = auto()
    LOAD_MANY = auto()
    STORE_MANY = auto()
    BRANCH = auto()
    TABLE_BRANCH = auto()
    FP_MOVE = auto()
    STATUS = auto()  # mrs, msr


_KINDS = {
    name: kind
    for kind, names in {
        Kind.ALU: "adc add addw adr and asr bfc bfi bic clz cmn cmp eor hint it lsl lsr mov movs"
        " movt movw mvn nop orn orr pkhbt pkhtb pld rbit rev rev16 revsh ror rrx rsb rsc sbc sbfx"
        " sel ssat sub subs subw sxtab sxtah sxtb sxth teq tst uadd8 uadd16 ubfx usat usub8 usub16"
        " uxtab uxtah uxtb uxtb16 uxth",
        Kind.MUL: "mul mla mls smmul smmla",
        Kind.MUL_HALF: "smulbb smulbt smultb smultt smlabb smlabt smlatb smlatt",
        Kind.MUL_LONG: "umull umlal umaal smull smlal",
        Kind.DIV: "udiv sdiv",
        Kind.LOAD: "ldr ldrb ldrh ldrsb ldrsh vldr",
        Kind.STORE: "str strb strh vstr",
        Kind.LOAD_PAIR: "ldrd",
        Kind.STORE_PAIR: "strd",
        Kind.LOAD_MANY: "ldm ldmda ldmdb ldmib pop vldmia vldmdb vpop",
        Kind.STORE_MANY: "stm stmda stmdb stmib push vstmia vstmdb vpush",
        Kind.BRANCH: "b bl blx bx cbz cbnz",
        Kind.TABLE_BRANCH: "tbb tbh",
        Kind.FP_MOVE: "vmov",
        Kind.STATUS: "mrs msr",
    }.items()
    for name in names.split()
}
_NO_DESTINATION = {"cmp", "cmn", "tst", "teq", "it", "nop", "hint", "pld", "msr"}
_READS_DESTINATION = {"bfc", "bfi", "movt", "umlal", "umaal", "smlal"}
_SHIFTS = {"asr", "lsl", "lsr", "ror"}
_TWO_OPERAND_FORMS = _SHIFTS | {"adc", "add", "and", "bic", "eor", "orr", "sbc", "sub"}
_SP, _PC = cs.ARM_REG_SP, cs.ARM_REG_PC


@dataclass(frozen=True)
class Op:
    address: int
    size: int
    text: str
    name: str
    kind: Kind
    reads: frozenset[int]  # address registers included
    writes: tuple[int, ...]  # in transfer order; base write-back excluded
    address_regs: frozenset[int]
    words: int  # words moved, for memory instructions and vmov
    indexed: bool  # address has a register offset
    shifted: bool  # scaled register offset, or shift by a register
    sets_flags: bool
    conditional: bool
    sp_delta: int | None  # None: sp changes by an amount known only at run time

    @property
    def jumps(self) -> bool:
        return self.kind in (Kind.BRANCH, Kind.TABLE_BRANCH) or _PC in self.writes


def decode(insn: capstone.CsInsn) -> Op:
    name, text = insn.insn_name(), f"{insn.mnemonic} {insn.op_str}".strip()
    if name not in _KINDS:
        raise EmulationError(f"no timing for '{text}' at {insn.address:#x}")
    kind = _KINDS[name]
    base, regs = _address_and_data(insn, name, kind)
    outputs = _output_count(name, kind, len(regs))
    words = sum(2 if cs.ARM_REG_D0 <= r <= cs.ARM_REG_D31 else 1 for r in regs)
    shifts = [o.shift for o in insn.operands if o.shift.type != cs.ARM_SFT_INVALID]
    by_register = [s.value for s in shifts if s.type >= cs.ARM_SFT_ASR_REG]
    shifts_by_register = bool(by_register) or (name in _SHIFTS and len(regs) == 3)
    sources = regs if _reads_destination(name, len(insn.operands), bool(shifts)) else regs[outputs:]
    return Op(
        address=insn.address,
        size=insn.size,
        text=text,
        name=name,
        kind=kind,
        reads=frozenset([*sources, *base, *by_register]),
        writes=tuple(regs[:outputs]),
        address_regs=frozenset(base),
        words=words // 2 if kind is Kind.FP_MOVE else words,
        indexed=len(base) > 1,
        shifted=bool(shifts) if base else shifts_by_register,
        sets_flags=insn.update_flags,
        conditional=_is_conditional(insn, name),
        sp_delta=_sp_delta(insn, base, regs, outputs, words),
    )


def _address_and_data(insn: capstone.CsInsn, name: str, kind: Kind) -> tuple[list[int], list[int]]:
    """Return the registers that make the address, the base first; and all the others."""
    regs = [o.reg for o in insn.operands if o.type == cs.ARM_OP_REG]
    if kind in (Kind.LOAD_MANY, Kind.STORE_MANY):
        return ([_SP], regs) if name.endswith(("push", "pop")) else (regs[:1], regs[1:])
    memory = next((o.mem for o in insn.operands if o.type == cs.ARM_OP_MEM), None)
    if memory is None:
        return [], regs
    count = 2 if kind in (Kind.LOAD_PAIR, Kind.STORE_PAIR) else 1
    return [r for r in (memory.base, memory.index, *regs[count:]) if r], regs[:count]


def _output_count(name: str, kind: Kind, registers: int) -> int:
    if kind in (Kind.LOAD, Kind.LOAD_PAIR, Kind.LOAD_MANY):
        return registers
    if kind in (Kind.STORE, Kind.STORE_PAIR, Kind.STORE_MANY, Kind.BRANCH, Kind.TABLE_BRANCH):
        return 0
    return 0 if name in _NO_DESTINATION else 2 if kind is Kind.MUL_LONG else 1


def _reads_destination(name: str, operands: int, has_shift: bool) -> bool:
    if name in _SHIFTS and has_shift:  # ARM state: really a shifted mov
        return False
    return name in _READS_DESTINATION or (name in _TWO_OPERAND_FORMS and operands == 2)


def _is_conditional(insn: capstone.CsInsn, name: str) -> bool:
    has_condition = name != "it" and insn.cc not in (cs.ARM_CC_AL, cs.ARM_CC_INVALID)
    return has_condition or name in ("cbz", "cbnz")


def _sp_delta(
    insn: capstone.CsInsn, base: list[int], regs: list[int], outputs: int, words: int
) -> int | None:
    name = insn.insn_name()
    if name.endswith(("push", "pop")):
        return 4 * words * (1 if name.endswith("pop") else -1)
    if _SP not in regs[:outputs]:
        return None if base[:1] == [_SP] and insn.writeback else 0
    immediates: list[int] = [o.imm for o in insn.operands if o.type == cs.ARM_OP_IMM]
    if name.startswith(("add", "sub")) and immediates and set(regs) == {_SP}:
        return immediates[0] * (1 if name.startswith("add") else -1)
    return None


def decode_block(code: bytes, address: int, *, thumb: bool) -> tuple[Op, ...]:
    decoder = arm_decoder(thumb=thumb)
    decoder.detail = True
    ops = tuple(decode(insn) for insn in decoder.disasm(code, address))
    if not ops or sum(op.size for op in ops) != len(code):
        raise EmulationError(f"cannot decode the block at {address:#x}")
    return ops
