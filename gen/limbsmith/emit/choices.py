"""What a budget chose, beyond the profile. It is recorded, so that no compiler is needed again."""

import re
from dataclasses import asdict, dataclass
from typing import Literal, get_args

from limbsmith.build import Sharing
from limbsmith.emit.options import one_of
from limbsmith.errors import InputError
from limbsmith.spec.wording import shown

Kernels = Literal["fast", "shared", "small", "smallest"]  # from the fastest on
Methods = Literal["plain"]

_SHARING: dict[Kernels, Sharing] = {
    "shared": Sharing(block_bytes=1536, slowdown=1.04),
    "smallest": Sharing(block_bytes=256, slowdown=float("inf")),
}
_MOST = {"fused": 1 << 30, "saved": 64}


@dataclass(frozen=True)
class Choices:
    kernels: Kernels = "fast"
    fused: int | None = None  # bytes, in place of the target's fused_budget; 0 fuses nothing
    methods: Methods | None = None  # plain: no compressed squares, and no affine Miller loops
    saved: int | None = None  # the points that a chain of isogenies keeps

    def __str__(self) -> str:
        return ",".join(f"{key}={x}" for key, x in asdict(self).items() if x is not None)

    @property
    def sharing(self) -> Sharing | None:
        return _SHARING.get(self.kernels)

    @property
    def macros(self) -> dict[str, int]:
        """Return new defaults for macros that a build may define, by names without the prefix."""
        macros = {"COMPRESSED_SQUARES": 0, "AFFINE_FROM": 0} if self.methods else {}
        return macros | ({"CHAIN_SAVED": self.saved} if self.saved else {})


def parse_choices(text: str) -> Choices:
    pairs = [part.strip().partition("=") for part in text.split(",")]
    given = {one_of("key of --choices", key, list(asdict(Choices()))): x for key, _, x in pairs}

    def number(key: str, least: int) -> int | None:
        if (digits := given.get(key)) is None:
            return None
        if not re.fullmatch(r"[0-9]{1,10}", digits) or not least <= int(digits) <= _MOST[key]:
            raise InputError(
                f"--choices has {key}={shown(digits)}, but needs {least} to {_MOST[key]} there."
            )
        return int(digits)

    methods = given.get("methods")
    return Choices(
        one_of("kernels", given.get("kernels", "fast"), get_args(Kernels)),
        number("fused", 0),
        None if methods is None else one_of("methods", methods, get_args(Methods)),
        number("saved", 1),
    )


def overridable(name: str, macro: str) -> re.Pattern[str]:
    """Return a pattern for a macro's default, which is its group 2."""
    full = f"{name.upper()}_{macro}"
    return re.compile(rf"^(#ifndef {full}\n#define {full} )(\d+)$", re.MULTILINE)


def with_choices(text: str, name: str, choices: Choices) -> str:
    for macro, value in choices.macros.items():
        text = overridable(name, macro).sub(rf"\g<1>{value}", text)
    return text
