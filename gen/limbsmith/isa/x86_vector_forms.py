"""The forms of SSE2, and those of AVX2 and PCLMULQDQ, which all have a VEX prefix.

A form is found by its SSE mnemonic, with no `v`, and its width. To add one, add it to `_table`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from limbsmith.ir.form import REGISTER, Form, Meaning, Operand, TimingClass, VectorClass, copies
from limbsmith.isa import meanings
from limbsmith.isa import vector_meanings as rules
from limbsmith.isa.vector_meanings import HALF, Rule, across, meaning

LANE_LETTERS = {8: "b", 16: "w", 32: "d", 64: "q"}
_BYTE = Operand(register=False, immediate=lambda x: 0 <= x < 256)


class Encoding(NamedTuple):
    long_opcode: bool = False  # after 0F 38 or 0F 3A; none of these is in SSE2
    prefix: bool = True  # 66 or F3, which VEX absorbs
    wide: bool = False  # the W bit


_SSE2, _LATER, _BARE = Encoding(), Encoding(long_opcode=True), Encoding(prefix=False)


class VectorForm(Form):
    encoding: Encoding
    rm: int  # the operand in the r/m field, counted through the inputs and then the outputs


def _form(
    avx: bool,
    name: str,
    inputs: Mapping[str, Operand],
    result: Operand,
    what: Meaning,
    timing: TimingClass | VectorClass,
    encoding: Encoding = _SSE2,
    *,
    rm: str = "",
    commutes: bool = False,
) -> VectorForm:
    names = [x for x in reversed(list(inputs)) if x != result.tied] + ["d"]
    fields = ("${imm}" if x == "imm" else f"{{{x}}}" for x in names)
    form = VectorForm(
        f"{'v' * avx}{name} {', '.join(fields)}",
        inputs,
        {"d": result},
        what,
        timing=timing,
        commutes=("x", "y") if commutes else None,
    )
    form.encoding = encoding
    form.rm = [*inputs, "d"].index(rm or ("y" if "y" in inputs else "x"))
    return form


def _table(avx: bool, bits: int) -> Iterator[VectorForm]:
    form, register = partial(_form, avx), Operand(bits=bits)
    source = Operand(memory=True, bits=bits, aligned=not avx)
    result = register if avx else replace(register, tied="x")
    one, two = {"x": source, "imm": _BYTE}, {"x": register, "y": source}
    three = two | {"imm": _BYTE}

    def lanes(name: str, rule: Rule, lane: int, timing: VectorClass, commutes: bool) -> VectorForm:
        what = meaning(across(rule, lane, bits))
        return form(name, two, result, what, timing, commutes=commutes)

    def shift(name: str, rule: Rule, lane: int, timing: VectorClass = "shift") -> VectorForm:
        what = meaning(across(rule, lane, bits, 1))
        return form(name, {"x": register, "imm": _BYTE}, result, what, timing)

    def halves(rule: Rule, vectors: int = 2) -> Meaning:
        return meaning(across(rule, HALF, bits, vectors))

    yield form("pxor", two, result, meanings.bit_xor, "vector", commutes=True)
    yield form("pand", two, result, meanings.bit_and, "vector", commutes=True)
    yield lanes("por", rules.bit_or, bits, "vector", True)
    yield lanes("pandn", rules.second_without_first, bits, "vector", False)
    for lane, letter in LANE_LETTERS.items():
        yield lanes(f"padd{letter}", rules.add, lane, "vector", True)
        yield lanes(f"psub{letter}", rules.subtract, lane, "vector", False)
        wider = LANE_LETTERS.get(2 * lane, "dq")
        for high, side in enumerate("lh"):
            rule = rules.interleave(lane, bool(high))
            yield lanes(f"punpck{side}{letter}{wider}", rule, HALF, "shuffle", False)
        if lane < 64:
            yield lanes(f"pcmpeq{letter}", rules.equal(lane), lane, "shift", True)
        if lane > 8:
            yield shift(f"psll{letter}", rules.shift_left(lane), lane)
            yield shift(f"psrl{letter}", rules.shift_right(lane), lane)
        if 8 < lane < 64:
            yield shift(f"psra{letter}", rules.shift_signed(lane), lane)
    yield lanes("pcmpgtb", rules.greater_8, 8, "shift", False)
    yield lanes("pmullw", rules.multiply, 16, "shift", True)
    yield lanes("pmulhuw", rules.multiply_high_16, 16, "shift", True)
    yield lanes("pmuludq", rules.multiply_32, 64, "shift", True)
    yield lanes("packuswb", rules.pack_bytes, HALF, "shuffle", False)
    yield shift("pslldq", rules.shift_left(HALF, 8), HALF, "shuffle")
    yield shift("psrldq", rules.shift_right(HALF, 8), HALF, "shuffle")
    yield form("pshufd", one, register, halves(rules.shuffle_four(32), 1), "shuffle")
    yield form("shufps", three, result, halves(rules.shuffle_four(32)), "shuffle", _BARE)
    yield form("shufpd", three, result, meaning(rules.shuffle_limbs(bits)), "shuffle")
    if not avx:
        return
    later = partial(form, timing="shuffle", encoding=_LATER)
    limb, half = Operand(memory=True, bits=64), Operand(memory=True, bits=HALF)
    yield later("pshufb", two, result, halves(rules.shuffle_bytes))
    yield later("palignr", three, result, halves(rules.align_bytes))
    yield later("pclmulqdq", three, result, halves(rules.carryless))
    yield later("pblendd", three, result, meaning(rules.blend(bits)), timing="vector")
    repeat = partial(later, result=result, timing="broadcast")
    yield repeat("pbroadcastq", {"x": limb}, what=meaning(rules.broadcast(64, bits)))
    if bits == HALF:
        return
    stored = {"x": replace(half, register=False)}
    yield repeat("broadcasti128", stored, what=meaning(rules.broadcast(HALF, bits)))
    yield later("permq", one, result, meaning(rules.shuffle_four(64)))
    yield later("perm2i128", three, result, meaning(rules.permute_halves))
    yield later("inserti128", three | {"y": half}, result, meaning(rules.insert_half))
    whole = one | {"x": register}
    yield later("extracti128", whole, Operand(bits=HALF), meaning(rules.extract_half))


def _copies(avx: bool, widths: tuple[int, ...]) -> Iterator[tuple[tuple[str, int], VectorForm]]:
    """Those that move floats are a byte shorter, and as fast. None needs aligned memory."""
    form, xmm, limb = partial(_form, avx), Operand(bits=HALF), Operand(bits=64)
    clear = form("pxor", {}, xmm, meaning(rules.zero), "clear", rm="d")
    clear.syntax += ", {d}" * (1 + avx)
    yield ("clear", HALF), clear
    for bits in (64, *widths):
        name, encoding = ("movq", _SSE2) if bits == 64 else ("movups", _BARE)
        register, memory = Operand(bits=bits), Operand(register=False, memory=True, bits=bits)
        yield ("load", bits), form(name, {"x": memory}, register, copies, "load", encoding)
        store = form(name, {"x": register}, memory, copies, "store", encoding, rm="d")
        yield ("store", bits), store
        if bits > 64:
            yield ("move", bits), form("movaps", {"x": register}, register, copies, "move", _BARE)
    wide = Encoding(wide=True)
    yield ("from_general", HALF), form("movq", {"x": REGISTER}, limb, copies, "shuffle", wide)
    yield ("to_general", HALF), form("movq", {"x": limb}, REGISTER, copies, "shift", wide, rm="d")
    if avx:  # unlike a move, it changes the value, so it is never coalesced
        yield ("low_half", HALF), form("movdqa", {"x": xmm}, xmm, copies, "clear")


def vector_forms(avx: bool) -> dict[tuple[str, int], VectorForm]:
    """Clearing comes first, since it is written like a xor."""
    widths = (HALF, 2 * HALF)[: 1 + avx]
    named = {(x.syntax.split()[0][avx:], bits): x for bits in widths for x in _table(avx, bits)}
    return dict(_copies(avx, widths)) | named
