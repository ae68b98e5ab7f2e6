"""How a folder is fitted to someone's firmware: the options, as text and as data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from limbsmith.emit.choices import parse_choices
from limbsmith.emit.protocols import parse_protocols
from limbsmith.errors import InputError
from limbsmith.spec.target import Target
from limbsmith.spec.target_limits import limited
from limbsmith.spec.wording import shown

Names = str | Sequence[str] | None  # a list, or one text with commas between the names
Size = str | int | None

_REGISTER = re.compile(r"[a-z][a-z0-9]{1,7}")
_OPERATION = re.compile(r"[A-Za-z]\w{0,127}", re.ASCII)
# It stands unquoted in assembly, and in a C string.
_SECTION = re.compile(r"\.?[A-Za-z_][\w.]{0,63}", re.ASCII)
_SIZE = re.compile(r"(?:0x([0-9a-f]{1,12})|(\d{1,12})\s*(?:([km])i?)?b?)", re.ASCII)
_UNITS = {None: 1, "k": 1 << 10, "m": 1 << 20}
_MOST_BYTES = 1 << 32


@dataclass(frozen=True)
class Tailoring:
    reserve: tuple[str, ...] = ()  # registers that no kernel touches, sorted
    execute_only: bool = False
    section: str | None = None
    only: tuple[str, ...] = ()  # public functions without the prefix, sorted; none means all
    hardened: bool = False
    protocols: tuple[str, ...] = ()  # with those that they need
    max_flash: int | None = None
    max_stack: int | None = None
    choices: str | None = None  # what the budget chose; with them, nothing is searched

    @property
    def needs_search(self) -> bool:
        return bool(self.max_flash or self.max_stack) and self.choices is None

    @property
    def takes_randomness(self) -> bool:
        """Whether some function of the folder calls the caller's random callback."""
        return self.hardened or bool(self.protocols)

    def limit(self, target: Target) -> Target:
        """Return the target with the limits that its kernels must keep to."""
        return limited(target, self.reserve, self.execute_only, self.section)

    def words(self) -> list[str]:
        """Return the options of `limbsmith gen` that say this."""
        words = []
        for key, value in asdict(self).items():
            option = "--" + key.replace("_", "-")
            if value is True:
                words += [option]
            elif value:
                words += [option, ",".join(value) if isinstance(value, tuple) else str(value)]
        return words


UNTAILORED = Tailoring()


def parse_tailoring(
    *,
    reserve: Names = None,
    execute_only: bool = False,
    section: str | None = None,
    only: Names = None,
    hardened: bool = False,
    max_flash: Size = None,
    max_stack: Size = None,
    choices: str | None = None,
    protocols: Names = None,
) -> Tailoring:
    """Check the form of each option. Whether a register or a function exists is found later."""
    if section is not None and not _SECTION.fullmatch(section):
        raise InputError(
            f"--section '{shown(section)}' is not the name of a section.\n"
            "  Use up to 64 ASCII letters, digits, _ and dots, such as .ramfunc"
        )
    if isinstance(protocols, str) and not listed(protocols):
        raise InputError("--protocols names no protocol. For example: --protocols bls")
    registers = [x.lower() for x in listed(reserve)]
    return Tailoring(
        reserve=_names("--reserve", reserve, registers, _REGISTER, "register", "r9"),
        execute_only=bool(execute_only),
        section=section,
        only=_names("--only", only, listed(only), _OPERATION, "function", "fp_mul,fp_add"),
        hardened=bool(hardened),
        protocols=parse_protocols(listed(protocols)),
        max_flash=_size("--max-flash", max_flash),
        max_stack=_size("--max-stack", max_stack),
        choices=None if choices is None else str(parse_choices(choices)),
    )


def listed(names: Names) -> list[str]:
    parts = [names] if isinstance(names, str) else names or ()
    return [x.strip() for part in parts for x in part.split(",") if x.strip()]


def tailoring_to_data(tailoring: Tailoring) -> dict[str, object]:
    return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(tailoring).items()}


def tailoring_from_data(data: object) -> Tailoring:
    """Read a manifest's `tailoring`. A key that is absent has its default."""
    defaults = tailoring_to_data(UNTAILORED)
    if not isinstance(data, Mapping):
        raise ValueError("`tailoring` has the wrong type")
    for key, value in data.items():
        if key not in defaults:
            raise ValueError(f"`tailoring` has the unknown key `{shown(key)}`")
        kind = int if key.startswith("max_") else str
        allowed = (kind, type(None)) if defaults[key] is None else (type(defaults[key]),)
        items = value if isinstance(value, list) else ()
        if type(value) not in allowed or not all(isinstance(x, str) for x in items):
            raise ValueError(f"`{key}` of `tailoring` has the wrong type")
    return parse_tailoring(**data)


def _names(
    option: str, given: Names, names: list[str], form: re.Pattern[str], what: str, example: str
) -> tuple[str, ...]:
    if isinstance(given, str) and not names:
        raise InputError(f"{option} names no {what}. For example: {option} {example}")
    for name in names:
        if not form.fullmatch(name):
            raise InputError(
                f"{option}: '{shown(name)}' is not the name of a {what}.\n"
                f"  Put commas between the names. For example: {option} {example}"
            )
    return tuple(sorted(set(names)))


def _size(option: str, given: Size) -> int | None:
    if given is None:
        return None
    if isinstance(given, int):
        size = given
    elif match := _SIZE.fullmatch(given.strip().lower()):
        size = int(match[1], 16) if match[1] else int(match[2]) * _UNITS[match[3]]
    else:
        raise InputError(
            f"{option} '{shown(given)}' is not a number of bytes.\n"
            "  Write it as 13192, 0x3388 or 13k, where k is 1024."
        )
    if not 0 < size <= _MOST_BYTES:
        raise InputError(f"{option} must be from 1 byte to 4 GiB.")
    return size
