"""What ARM and Thumb instructions do with the flags, from Capstone's text."""

import re
from functools import cache
from typing import cast

from unicorn import arm_const

from limbsmith.diff.guide import flags
from limbsmith.diff.guide.flags import TAKES, Effect, Source, Sum, condition, opposite

_PAIRS = {
    ("mi", "pl"): flags.NEGATIVE,
    ("eq", "ne"): flags.ZERO,
    ("hs", "lo"): flags.CARRY,
    ("vs", "vc"): flags.OVERFLOW,
    ("lt", "ge"): flags.LESS,
    ("gt", "le"): flags.GREATER,
    ("hi", "ls"): condition("zc", lambda z, c: c and not z),
}
_CONDITIONS = flags.by_name(_PAIRS)
# Only arithmetic takes an s, or bls would read as a call.
_MNEMONIC = re.compile(
    r"(?:(ad[dc]|s[ub][bc]|rs[bc]|and|orr|orn|eor|bic|mov|mvn|ls[lr]|asr|ror|rrx|mul|mla"
    r"|[us]mull|[us]mlal)(s)?"
    r"|(cm[pn]|tst|teq|cbn?z|blx|bl|bx|b|tb[bh]|udf|trap|msr|pop|push|umaal|mov[wt]|addw|subw"
    r"|(?:ldr|str)(?:s?[bh]|d)?|(?:ld|st)m(?:ia|ib|da|db)?|[us]xt[bh]|[us]bfx|rev|clz))"
    rf"({'|'.join(_CONDITIONS)})?(?:\.[wn])?"
)
_KINDS: dict[str, flags.Arithmetic] = {
    **dict.fromkeys(("add", "adc", "cmn"), "add"),
    **dict.fromkeys(("sub", "sbc", "rsb", "rsc", "cmp"), "sub"),
    **dict.fromkeys(("and", "tst"), "and"),
    **dict.fromkeys(("eor", "teq"), "equal"),
    "orr": "or",
}
_COMPARISONS = ("cmp", "cmn", "tst", "teq")
_SHIFT = re.compile(r"(lsl|lsr|asr|ror) #(\w+)")


@cache
def arm_effect(mnemonic: str, text: str, *, thumb: bool) -> Effect:
    # The emulator calls no hook for a Thumb instruction that is skipped, so its `it` is the site.
    if re.fullmatch("it[te]*", mnemonic):
        return Effect(_CONDITIONS.get(text))
    known = _MNEMONIC.fullmatch(mnemonic)
    if not known:
        return Effect()
    name, operands, test = known[1] or known[3], text.split(", "), _CONDITIONS.get(known[4])
    effect = _control(name, operands) or _arithmetic(name, operands, sets=bool(known[2]))
    if not test:
        return effect
    if thumb and name != "b":
        return effect._replace(goes_on=True, fixes="")
    return effect._replace(test=test, sum=None, goes_on=True, fixes="")


def _control(name: str, operands: list[str]) -> Effect | None:
    last = operands[-1]
    target = int(last[1:], 0) if name[0] in "bc" and re.fullmatch(r"#\w+", last) else None
    if name in ("bl", "blx"):
        return Effect(sets="nzcv", target=target, calls=True)
    if name in ("cbz", "cbnz"):
        test = flags.ZERO if name == "cbz" else opposite(flags.ZERO)
        return Effect(test, _sum("equal", [operands[0], "#0"]), target=target, tests_sum=True)
    if name in ("b", "bx", "tbb", "tbh", "udf", "trap"):
        return Effect(target=target, goes_on=False)
    loads_pc = name.startswith(("pop", "ldm")) and last.endswith("pc}")
    return Effect(goes_on=False) if loads_pc or operands[0] == "pc" else None


def _arithmetic(name: str, operands: list[str], *, sets: bool) -> Effect:
    sets = sets or name in (*_COMPARISONS, "msr")
    takes = name in ("adc", "sbc", "rsc")
    test = TAKES["c"] if takes or "rrx" in (name, operands[-1]) else None
    kind = _KINDS.get(name)
    if kind in ("add", "sub"):
        total = _sum(kind, operands, "c" * takes)
        if total and name.startswith("rs"):
            total = total._replace(x=total.y, y=total.x)
        if total and not takes and kind == "sub" and total.x == total.y:
            return Effect(fixes="nzcv" * sets)
        plain = total and not takes and total.y == Source()
        return Effect(test, total, "nzcv" * sets, "cv" if sets and plain else "")
    if not sets:
        return Effect(test)
    shifts = name in ("lsl", "lsr", "asr", "ror", "rrx") or re.match(r"[al]s|r[or]", operands[-1])
    changed = "nzcv" if name == "msr" else "nzc" if shifts else "nz"
    return Effect(test, _sum(kind, operands) if kind else None, changed)


def _sum(kind: flags.Arithmetic, operands: list[str], carry: str = "") -> Sum | None:
    shift = _SHIFT.fullmatch(operands[-1])
    x, y = map(_source, ["", *operands][-3:-1] if shift else ["", *operands][-2:])
    if x is None or y is None:
        return None
    if shift:
        y = y._replace(shift=cast("flags.Shift", shift[1]), places=int(shift[2], 0))
    return Sum(kind, 32, x, y, carry)


def _source(text: str) -> Source | None:
    if re.fullmatch(r"#-?(?:0x[0-9a-f]+|\d+)", text):
        return Source(number=int(text[1:], 0))
    register = getattr(arm_const, f"UC_ARM_REG_{text.upper()}", 0)
    return Source(register) if register and text not in ("sp", "pc") else None
