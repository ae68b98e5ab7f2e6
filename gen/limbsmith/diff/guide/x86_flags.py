"""What x86-64 instructions do with the flags, from Capstone's text."""

import re
from functools import cache

from unicorn import x86_const

from limbsmith.diff.guide import flags
from limbsmith.diff.guide.flags import TAKES, Effect, Source, Sum, condition

_PAIRS = {
    ("s", "ns"): flags.NEGATIVE,
    ("e", "ne"): flags.ZERO,
    ("b", "ae"): flags.CARRY,
    ("o", "no"): flags.OVERFLOW,
    ("l", "ge"): flags.LESS,
    ("g", "le"): flags.GREATER,
    ("be", "a"): condition("zc", lambda z, c: z or c),
}
_CONDITIONS = flags.by_name(_PAIRS)
_KEEPS_FLAGS = re.compile(
    r"(?!popcnt|v?ptest)(mov|lea|nop|xchg|not|bswap|mulx|(sh[lr]|sar|ror)x|c[dqw]|endbr|[pv]).*|.*p[sd]"
)
_LOGIC: dict[str, flags.Arithmetic] = {"and": "and", "test": "and", "or": "or", "xor": "equal"}
_SIZES = {"byte": 8, "word": 16, "dword": 32, "qword": 64}
_REGISTERS = {8: r".*[lh]|r\d+b", 16: r"[^r].|r\d+w", 32: r"e..|r\d+d", 64: r"r.*"}
_MEMORY = re.compile(r"(\w+) ptr \[(.*)\]")
_NUMBER = re.compile(r"-?(?:0x[0-9a-f]+|\d+)")


def x86_effect(name: str, text: str, end: int) -> Effect:
    """`end` is the address of the next instruction."""
    return _effect(name.rpartition(" ")[2], text, end if "rip" in text else 0)


@cache
def _effect(name: str, text: str, rip: int) -> Effect:
    if name.startswith("ret") or name in ("ud2", "int3", "hlt"):
        return Effect(goes_on=False)
    target = int(text, 0) if _NUMBER.fullmatch(text) else None
    if name == "call":
        return Effect(sets="nzcv", target=target, calls=True)
    if name.startswith(("j", "loop")):
        return Effect(_CONDITIONS.get(name[1:]), target=target, goes_on=name != "jmp")
    if name.startswith(("set", "cmov")):
        return Effect(_CONDITIONS.get(name.removeprefix("set").removeprefix("cmov")))
    if name in ("clc", "stc"):
        return Effect(fixes="c")
    if name in ("rcl", "rcr"):
        return Effect(TAKES["c"], sets="cv")
    if _KEEPS_FLAGS.fullmatch(name):
        return Effect()
    return _arithmetic(name, text.split(", "), rip)


def _arithmetic(name: str, operands: list[str], rip: int) -> Effect:
    first, second = operands[0], operands[-1]
    if name in ("xor", "sub", "cmp") and first == second:
        return Effect(fixes="nzcv")
    if name in ("inc", "dec"):
        total = _sum("add" if name == "inc" else "sub", first, "1", rip)
        return Effect(sum=total, sets="nzv")
    if name == "neg":
        return Effect(sum=_sum("sub", "0", first, rip), sets="nzcv")
    if name in ("adcx", "adox"):
        flag = "c" if name == "adcx" else "v"
        return Effect(TAKES[flag], _sum("add", first, second, rip, flag), sets=flag)
    if name in ("adc", "sbb"):
        total = _sum("add" if name == "adc" else "sub", first, second, rip, "c")
        return Effect(TAKES["c"], total, sets="nzcv")
    if name in ("add", "sub", "cmp"):
        total = _sum("add" if name == "add" else "sub", first, second, rip)
        return Effect(sum=total, sets="nzcv", fixes="cv" if second == "0" else "")
    if name in _LOGIC:
        return Effect(sum=_sum(_LOGIC[name], first, second, rip), sets="nz", fixes="cv")
    return Effect(sets="nzcv")


def _sum(kind: flags.Arithmetic, first: str, second: str, rip: int, carry: str = "") -> Sum | None:
    x, y = _source(first, rip), _source(second, rip)
    if x is None or y is None or "rsp" in (first, second):
        return None
    sized = second if _NUMBER.fullmatch(first) else first
    widths = (bits for bits, names in _REGISTERS.items() if re.fullmatch(names, sized))
    return Sum(kind, _SIZES.get(sized.partition(" ")[0]) or next(widths), x, y, carry)


def _register(name: str) -> int:
    return int(getattr(x86_const, f"UC_X86_REG_{name.upper()}", 0))


def _source(text: str, rip: int) -> Source | None:
    if _NUMBER.fullmatch(text):
        return Source(number=int(text, 0))
    memory = _MEMORY.fullmatch(text)
    if not memory:
        return Source(register) if (register := _register(text)) else None
    source = Source(in_memory=True)
    for term in memory[2].replace(" - ", " + -").split(" + "):
        name, _, scale = term.partition("*")
        if term == "rip" or _NUMBER.fullmatch(term):
            source = source._replace(
                number=source.number + (rip if term == "rip" else int(term, 0))
            )
        elif scale or source.base:
            source = source._replace(scaled=_register(name), scale=int(scale or 1))
        else:
            source = source._replace(base=_register(name))
    return source
