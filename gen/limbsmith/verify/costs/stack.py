"""The most stack that a call can use, over every chain of calls in a linked program.

A call through a pointer may reach any function whose address is taken by what the entry reaches.
One case is narrowed, or a Miller loop would be stacked on a final exponentiation: an address that
is handed down to code which calls through pointers counts only beneath that call. The runtime
never hands one back up, and never recurses.
"""

from limbsmith.verify.costs.frames import Frame, UnboundedError, frame_of
from limbsmith.verify.costs.program import Program


class Stacks:
    def __init__(self, program: Program) -> None:
        self._program, self._tabled = program, program.tabled()
        self._frames: dict[int, Frame] = {}
        self._direct: dict[int, int | None] = {}

    def worst(self, symbol: str) -> int:
        """Count from sp on entry. Raises UnboundedError."""
        if not self._program.readable:
            raise UnboundedError("only little-endian ARM and x86-64 code is read")
        start = self._program.starts[symbol]
        return self._deepest(start, self._loose(start), frozenset())

    def _frame(self, start: int) -> Frame:
        if start not in self._frames:
            inside = self._program.is_code(start)
            self._frames[start] = frame_of(self._program, start) if inside else _ELSEWHERE
        return self._frames[start]

    def _without_pointers(self, start: int, path: frozenset[int] = frozenset()) -> int | None:
        """Return the depth, or None if something beneath calls through a pointer."""
        if start in path:
            raise UnboundedError(f"{self._program.names.get(start, hex(start))} is recursive")
        if start not in self._direct:
            frame = self._frame(start)
            beneath = [
                None if x.target is None else self._without_pointers(x.target, path | {start})
                for x in frame.calls
            ]
            pairs = zip(frame.calls.values(), beneath, strict=True)
            depths = [at + more for at, more in pairs if more is not None]
            whole = len(depths) == len(beneath)
            self._direct[start] = max([frame.depth, *depths]) if whole else None
        return self._direct[start]

    def _loose(self, start: int) -> frozenset[int]:
        """Return the functions that a pointer may hold anywhere beneath `start`."""
        loose, seen, waiting = set(self._tabled), set[int](), [start, *self._tabled]
        while waiting:
            if (function := waiting.pop()) in seen:
                continue
            seen.add(function)
            frame = self._frame(function)
            waiting += [*frame.taken, *(x.target for x in frame.calls if x.target is not None)]
            loose |= frame.taken.difference(
                *(
                    site.given
                    for site in frame.calls
                    if site.target is None or self._without_pointers(site.target) is None
                )
            )
        return frozenset(loose)

    def _deepest(self, start: int, pointers: frozenset[int], path: frozenset[int]) -> int:
        if (depth := self._without_pointers(start)) is not None:
            return depth
        frame, path = self._frame(start), path | {start}
        depths = [frame.depth]
        for site, at in frame.calls.items():
            known = pointers | site.given
            targets = (known if site.target is None else {site.target}) - path
            depths += (at + self._deepest(x, known, path) for x in targets)
        return max(depths)


_ELSEWHERE = Frame(0, {}, frozenset())  # a routine of the caller's own libraries
