"""Text that is being rewritten, and still knows where the user put each character."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Passage:
    original: str
    text: str
    origins: Sequence[int]  # for each character of `text`, its index in `original`

    @staticmethod
    def of(text: str) -> "Passage":
        return Passage(text, text, range(len(text)))

    def cut(self, start: int, stop: int | None = None) -> "Passage":
        return Passage(self.original, self.text[start:stop], self.origins[start:stop])

    def stripped(self) -> "Passage":
        return self.cut(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def split(self, separator: str) -> list["Passage"]:
        edges = [edge for match in re.finditer(separator, self.text) for edge in match.span()]
        starts, stops = [0, *edges[1::2]], [*edges[::2], len(self.text)]
        return [self.cut(start, stop).stripped() for start, stop in zip(starts, stops, strict=True)]

    def sub(self, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> "Passage":
        """Like `re.sub`, for patterns that match something. New text stands where its match did."""
        pieces: list[str] = []
        origins: list[int] = []
        done = 0
        for match in re.finditer(pattern, self.text):
            new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
            if new != match[0]:
                pieces += [self.text[done : match.start()], new]
                origins += self.origins[done : match.start()]
                origins += [self.origins[match.start()]] * len(new)
                done = match.end()
        if not pieces:
            return self
        origins += self.origins[done:]
        return Passage(self.original, "".join(pieces) + self.text[done:], origins)

    def position(self, index: int) -> str:
        """Say where character `index` stood, as "column 7" or "line 2, column 7"."""
        origin = self.origins[min(index, len(self.origins) - 1)]
        line = self.original.count("\n", 0, origin) + 1
        column = origin - self.original.rfind("\n", 0, origin)
        several_lines = "\n" in self.original.rstrip()
        return f"line {line}, column {column}" if several_lines else f"column {column}"
