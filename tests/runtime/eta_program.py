"""The folder of a binary or ternary field, native or emulated, with encodings going in and out.

An element, a member of the tower and a point are each their public bytes. The identity is None.
"""

from eta_sets import eta_set
from runtime.curve_program import Inside, Pointers


def eta_folder(folder, id, target, **options):
    """The polynomial is the vectors' own, whether or not the id is built in."""
    vectors = eta_set(id)
    poly = "".join(f"{'+' if c > 0 else '-'}x^{e}" for e, c in vectors["modulus"])[1:]
    return field_folder(folder, vectors["char"], vectors["m"], target, poly=poly, **options)


def field_folder(folder, p, m, target, **options):
    options = {"family": f"eta{p}", "prove": False, **options}
    return folder(None, target, field=f"{p}^{m}", **options)


class Library:
    def __init__(self, program):
        self.program, self.call, self.manifest = program, program.call, program.manifest
        self.field, self.lanes_field = program.field, program.manifest.lanes_field
        self.p, self.width, self.k = self.field.p, self.field.bytes, 2 * self.field.p
        self.lanes = self.lanes_field.lanes if self.lanes_field else 1
        self.frobenius, self.root = ("sqr", "sqrt") if self.p == 2 else ("cube", "cbrt")
        self.size = self.field.limbs * self.field.word_bits // 8
        self.one = (1).to_bytes(self.width) + bytes((self.k - 1) * self.width)

    def encode(self, value):
        """Return the bytes of a value as the vectors write it."""
        if isinstance(value, list):
            return b"".join(map(self.encode, value))
        return value and int(value, 16 if self.p == 2 else 4).to_bytes(self.width)

    def room(self, kind, count=1):
        if kind == "gfv":
            return b"\xff" * (self.lanes_field.limbs * self.field.word_bits // 8)
        return b"\xff" * self.size * {"gf": 1, "gfk": self.k, "eta_point": 3}[kind] * count

    def accepted(self, function, out, *arguments):
        """Return what the function writes first, or None if it refuses, which must zero that."""
        reply = self.call(function, out, *arguments)
        assert reply.returned or not any(reply.buffers[0]), f"{function} refuses, but leaves output"
        return reply.buffers[0] if reply.returned else None

    def load(self, kind, data):
        return self.accepted(f"{kind}_from_bytes", self.room(kind), data or 0)

    def store(self, kind, value):
        if kind == "eta_point":
            return self.accepted("eta_point_to_bytes", b"\xff" * 2 * self.width, value)
        out = b"\xff" * self.width * (self.k if kind == "gfk" else 1)
        return self.call(f"{kind}_to_bytes", out, value).buffers[0]

    def apply(self, function, *operands, rest=()):
        """Return r of f(r, operands, rest), which must be the same when r is any operand."""
        result = self.call(function, b"\xff" * len(operands[0]), *operands, *rest).buffers[0]
        for i, x in enumerate(operands):
            shared = (*operands[:i], Inside(0), *operands[i + 1 :])
            assert self.call(function, x, *shared, *rest).buffers[0] == result, function
        return result

    def compute(self, kind, function, *operands, rest=()):
        loaded = (self.load(kind, x) for x in operands)
        return self.store(kind, self.apply(function, *loaded, rest=rest))

    def _load_all(self, elements):
        return b"".join(self.load("gf", x) for x in elements)

    def _store_all(self, limbs):
        return [self.store("gf", x) for x in _pieces(limbs, self.size)]

    def batch(self, operation, *columns):
        arrays = map(self._load_all, columns)
        return self._store_all(self.apply(f"gf_{operation}_batch", *arrays, rest=[len(columns[0])]))

    def in_lanes(self, operation, *columns):
        n = len(columns[0])
        packed = (self.call("gfv_pack", self.room("gfv"), self._load_all(x), n) for x in columns)
        result = self.apply(f"gfv_{operation}", *(x.buffers[0] for x in packed))
        return self._store_all(self.call("gfv_unpack", self.room("gf", n), result, n).buffers[0])

    def multiply(self, point, k, padding=0):
        scalar = k.to_bytes((k.bit_length() + 7) // 8 + padding)
        product = self.call(
            "eta_point_mul", self.load("eta_point", point), Inside(0), scalar, len(scalar)
        )
        return self.store("eta_point", product.buffers[0])

    def pairing(self, p, q):
        return self.accepted("eta_pairing", b"\xff" * len(self.one), p or 0, q or 0)

    def pairings(self, pairs):
        n, columns = len(pairs), (Pointers([x[i] for x in pairs]) for i in range(2))
        out = self.accepted("eta_pairing_batch", b"\xff" * len(self.one) * n, *columns, n)
        return None if out is None else _pieces(out, len(self.one))


def _pieces(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]
