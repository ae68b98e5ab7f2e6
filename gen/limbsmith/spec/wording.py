"""Pieces of error messages: the user's text made safe to print, and the nearest known word."""

import difflib
import heapq
from collections.abc import Collection, Iterable
from operator import eq

_LONGEST_ECHO = 60
_MOST_LISTED = 16
DECIMAL_BELOW = 10**6
_MOST_COMPARED = 200  # difflib needs up to a millisecond a pair, and a file may hold 40,000 ids


def shown(text: str) -> str:
    """Return `text` on one short line, with nothing in it that a terminal would act on."""
    line = " ".join(text.split())
    if len(line) > _LONGEST_ECHO:
        line = f"{line[: _LONGEST_ECHO - 20]}[...]{line[-15:]}"
    return printable(line)


def printable(text: str) -> str:
    """Return `text` with an escape for each character, but a newline, that is not printable."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def spelt(value: object) -> str:
    """Return a number, or tuples of them, as a spec file has it: decimal if short, or else hex."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(spelt, value))}]"
    return hex(value) if isinstance(value, int) and abs(value) >= DECIMAL_BELOW else str(value)


def either(words: Iterable[str]) -> str:
    """Return "a, b or c"."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, known: Collection[str]) -> list[str]:
    """Return up to three of `known` that resemble `word` in any letter case, the closest first."""
    word = word.lower()[:100]
    spellings = {name.lower(): name for name in known}

    def matching_letters(name: str) -> int:
        return sum(map(eq, word, name)) + sum(map(eq, word[::-1], name[::-1]))

    shortlist = heapq.nlargest(_MOST_COMPARED, spellings, key=matching_letters)
    close = difflib.get_close_matches(word, shortlist, cutoff=0.6)
    close += [name for name in shortlist if len(word) > 1 and word in name and name not in close]
    return [spellings[name] for name in close[:3]]


def unknown(kind: str, word: str, known: Collection[str], otherwise: str = "") -> str:
    """Say that `word` is no known `kind`, and what the user may have meant."""
    advice = []
    if close := nearest(word, known):
        advice.append(f"Did you mean {either(close)}?")
    if otherwise:
        advice.append(otherwise)
    elif 0 < len(known) <= _MOST_LISTED:
        advice.append(f"Expected {either(known)}.")
    return "\n  ".join([f"unknown {kind} '{shown(word)}'.", *advice])
