"""NAME: the prefix of every generated symbol, macro and file."""

import re
import unicodedata

from limbsmith.errors import InputError
from limbsmith.spec.wording import shown

MAX_NAME = 64

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue contract_assert decltype default delete do double dynamic_cast else enum
    explicit export extern false float for friend goto if inline int long mutable namespace new
    noexcept not not_eq nullptr operator or or_eq private protected public register
    reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast
    struct switch template this thread_local throw true try typedef typeid typename typeof
    typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq
"""
# The folder is built with -I, so NAME.h would be found in place of the system's header.
_SYSTEM_HEADERS = """
    alloca assert cet complex cpuid ctype endian errno fcntl features fenv float immintrin inttypes
    iso646 limits locale math newlib pthread sched setjmp signal stdalign stdarg stdatomic stdbit
    stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string strings tgmath threads time
    uchar unistd wchar wctype
"""
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def check_name(name: str) -> str:
    """Return `name` unchanged, or raise InputError with a name that would do."""
    if problem := _problem(name):
        raise InputError(f"the name '{shown(name)}' {problem}.\n  Try --name {_repaired(name)}")
    return name


def _problem(name: str) -> str:
    if not (name.isascii() and name.isidentifier()):
        return "is not a C identifier: use ASCII letters, digits and _, and start with a letter"
    if len(name) > MAX_NAME:
        return f"is too long: the limit is {MAX_NAME} characters"
    # A final underscore would meet the one that joins the name to the rest of a symbol.
    if name.startswith("_") or "__" in f"{name}_":
        return "gives identifiers that C or C++ reserves: put _ only singly, and at neither end"
    if name in _KEYWORDS.split():
        return "is a keyword of C or C++"
    # File names ignore case on Windows and macOS.
    if name.lower() in _SYSTEM_HEADERS.split():
        return f"would hide the system header <{name.lower()}.h>"
    if _WINDOWS_DEVICE.fullmatch(name.lower()):
        return "is reserved on Windows, where no file can have it"
    return ""


def _repaired(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name[: 4 * MAX_NAME]).encode("ascii", "ignore").decode()
    stem = "_".join(re.findall(r"[A-Za-z0-9]+", plain))[:MAX_NAME].rstrip("_") or "field"
    return f"fp_{stem}"[:MAX_NAME].rstrip("_") if _problem(stem) else stem
