"""The four schemes of a built folder, called with bytes as a program would call them."""

from random import Random
from typing import NamedTuple

from limbsmith.verify.calls import Layout
from limbsmith.verify.operation import Buffer, Callback, Length, Operation
from limbsmith.verify.random_callback import FRESH_CONTEXT, fresh_context

# The manual's table: 1, 2 and T are of G1, G2 and GT, and S a point that may be infinity; s is a
# scalar, k a secret scalar, and f 32 bytes.
ENCODINGS = {
    "bb": {"public_key": "22", "secret_key": "kkf", "signature": "1s"},
    "bb_kem": {"public_key": "11T", "master_key": "kkkf", "user_key": "22", "ciphertext": "11"},
    "kp_kem": {"public_key": "T", "secret_key": "SSf", "ciphertext": "2"},
    "group": {
        "public_key": "11111122",
        "issuing_key": "k",
        "opening_key": "kk",
        "linking_key": "2",
        "member_key": "1kkk",
        "record": "11",
        "signature": "111sssss",
    },
}
_OUTPUTS = {
    "keygen": ("public_key", "secret_key"),
    "bb_kem_setup": ("public_key", "master_key"),
    "group_setup": ("public_key", "issuing_key", "opening_key", "linking_key"),
    "sign": ("signature",),
    "bb_verify": (),
    "extract": ("user_key",),
    "encapsulate": ("key", "ciphertext"),
    "decapsulate": ("key",),
    "first_phase": (),
    "second_phase": ("key",),
    "secret_key_to_bytes": ("secret_key",),
    "join": ("member_key", "record"),
    "open": ("record",),
    "link": ("flag",),
}
_JUNK = b"\xa5"


class RefusedError(Exception):
    """The function returned false, zeroed its outputs, and changed nothing else."""


class Text(bytes):
    """A message or an identity, which is passed with its length."""


class Encoded(bytes):
    fields: str


class Entropy(NamedTuple):
    """The callback's context. None stands for a null callback."""

    context: int | None

    @staticmethod
    def of(seed, calls=100):
        return Entropy(fresh_context(Random(seed), calls))

    @staticmethod
    def stuck(byte):
        return Entropy(int.from_bytes(bytes([byte] * 64 + [1]), "little"))


class Library:
    """library.bb_sign(key, Text(b"..."), entropy) takes the inputs, and returns the outputs.

    A struct is a bytearray, which the function may change. `log` gathers the calls that succeed.
    """

    def __init__(self, rig, manifest):
        self._rig, self.curve, self.log = rig, manifest.pairing, []
        bits, width = self.curve.p.bit_length(), manifest.field.bytes
        flags, scalar = 8 * width - bits < 3, -(-self.curve.r.bit_length() // 8)
        self.sizes = {"1": width + flags, "S": width + flags, "2": 2 * width + flags}
        self.sizes |= {"T": 6 * width, "s": scalar, "k": scalar, "f": 32, "b": 1}
        self._element = manifest.field.limbs * manifest.field.word_bits // 8

    def spans(self, string):
        """Yield each field's kind, and its slice."""
        at = 0
        for kind in string.fields:
            yield kind, slice(at, at := at + self.sizes[kind])

    def members(self, secret):
        """Return copies of the two shares and the handover."""
        share = 3 * self._element + 32
        return secret[:share], secret[share : 2 * share], secret[2 * share :]

    def _outputs(self, name):
        scheme = max((x for x in ENCODINGS if name.startswith(x)), key=len)
        encodings = ENCODINGS[scheme] | {"key": "f", "flag": "b"}
        found = _OUTPUTS.get(name, _OUTPUTS.get(name.removeprefix(f"{scheme}_")))
        return [None] if found is None else [encodings[x] for x in found]

    def _room(self, fields):
        """Return more than any struct takes, but just what an encoding does."""
        return _JUNK * (sum(map(self.sizes.get, fields)) if fields else 32 * self._element + 128)

    def _run(self, name, arguments):
        operands, values = [], {}
        for i, x in enumerate(arguments):
            if isinstance(x, Entropy):
                operands += [Length("random", 0) if x.context is None else Callback("random")]
                operands += [FRESH_CONTEXT]
                values["context"] = x.context or 0
                continue
            changes, alignment = isinstance(x, bytearray), 1 if isinstance(x, bytes) else 8
            operands.append(Buffer(str(i), len(x), 1 << 8 * len(x), changes, alignment, "big"))
            operands += [Length(f"{i}_len", len(x))] * isinstance(x, Text)
            values[str(i)] = int.from_bytes(x)
        operation = Operation(name, tuple(operands), None, lambda *_: None, 10**8, "power")
        layout = Layout(operation, {}, self._rig.word_bits)
        call = layout.pack(values)
        (outcome,) = self._rig.runner.run(layout, [call])
        assert not (fault := layout.judge(values, call, outcome)), fault
        after = [outcome.memory[layout.spans.get(str(i), slice(0))] for i in range(len(arguments))]
        return layout.verdict(outcome), after

    def call(self, name, *inputs):
        kinds = self._outputs(name)
        before = [bytearray(x) if isinstance(x, bytearray) else x for x in inputs]
        accepted, after = self._run(name, [*(bytearray(self._room(x)) for x in kinds), *inputs])
        written = [x if kind else x.rstrip(_JUNK) for kind, x in zip(kinds, after, strict=False)]
        changed = [
            x for x in zip(inputs, after[len(kinds) :], strict=True) if type(x[0]) is bytearray
        ]
        if not accepted:
            assert all(x and not any(x) for x in written), f"{name} refuses, but gives an output"
            assert all(old == new for old, new in changed), f"{name} refuses, but changes a struct"
            raise RefusedError(name)
        for old, new in changed:
            old[:] = new
        self.log.append((name, before))
        results = []
        for kind, x in zip(kinds, after, strict=False):
            results.append(Encoded(x) if kind else bytearray(x))
            if kind:
                results[-1].fields = kind
        return results[0] if len(results) == 1 else results

    def accepts(self, name, *inputs):
        try:
            self.call(name, *(bytearray(x) if isinstance(x, bytearray) else x for x in inputs))
        except RefusedError:
            return False
        return True

    def __getattr__(self, name):
        return lambda *inputs: self.call(name, *inputs)
