"""One group's hashing functions in a built folder, with Python's values going in and out."""

VERBS = ("hash", "hash_finish", "encode_hash", "hash_to_field", "map")
_OF_GROUPS = [f"g{n}_{x}" for n in (1, 2) for x in (*VERBS, "clear_cofactor", "to_bytes")]
ONLY = ",".join(["fp_from_bytes,fp_to_bytes,expand_message,expand_sha512_message", *_OF_GROUPS])
OPTIONS = {"protocols": "hash-to-curve", "prove": False, "fuse": False}


class Hasher:
    """An element is a pair, and a point is None or two of them."""

    def __init__(self, program, group):
        self.program, self.group, self.name = program, group, f"g{group}"

    def _pairs(self, data):
        size, group = self.program.field.bytes, self.group
        numbers = [int.from_bytes(data[i : i + size]) for i in range(0, len(data), size)]
        return [(*numbers[i : i + group], 0)[:2] for i in range(0, len(numbers), group)]

    def point(self, stored):
        x, y = self._pairs(self.program.to_bytes(self.name, stored))
        return (x, y) if any((*x, *y)) else None

    def stored(self, u):
        encoded = (self.program.encode([x]) for x in u[: self.group])
        return b"".join(self.program.make("fp", "fp_from_bytes", x) for x in encoded)

    def map(self, u, clear=False):
        point = self.program.make(self.name, f"{self.name}_map", self.stored(u))
        if clear:
            point = self.program.make(self.name, f"{self.name}_clear_cofactor", point)
        return self.point(point)

    def hash(self, msg, dst, verb="hash"):
        room = self.program.room(self.name)
        reply = self.program.call(f"{self.name}_{verb}", room, msg, len(msg), dst, len(dst))
        assert reply.returned
        return self.point(reply.buffers[0])

    def to_field(self, n, msg, dst):
        """Return None for a refusal, which must leave zeros."""
        program, size = self.program, len(self.program.room("fp"))
        arguments = program.room("fp", n * self.group), n, msg, len(msg), dst, len(dst)
        accepted, (out, *_), _ = program.call(f"{self.name}_hash_to_field", *arguments)
        if not accepted:
            assert not any(out)
            return None
        parts = (out[i : i + size] for i in range(0, len(out), size))
        room = bytes(program.field.bytes)
        return self._pairs(b"".join(program.call("fp_to_bytes", room, x).buffers[0] for x in parts))
