"""One variant of a folder's BLS signatures. What writes bytes gives them, or None if it refuses."""

from limbsmith.maths.protocol.bls import VARIANTS, Scheme
from runtime.curve_program import NativeProgram

BASIC, AUG, POP = Scheme
_STREAM_ROOM = 1024


def _tag(tag):
    return 0 if tag is None else tag + b"\0"


def _pointer(string):
    """What is empty is passed as null, which the manual allows."""
    return string or 0


def _written(program, function, size, *arguments):
    reply = program.call(function, b"\xa5" * size, *arguments)
    assert reply.returned or reply.buffers[0] == bytes(size), f"{function} refuses, with output"
    return reply.buffers[0] if reply.returned else None


class Ours:
    def __init__(self, program, variant):
        self.program, self.variant, self.curve = program, variant, program.curve
        field = program.field
        flags_apart = 8 * field.bytes - field.p.bit_length() < 3
        self.key_bytes, self.signature_bytes = (
            x * field.bytes + flags_apart for x in VARIANTS[variant]
        )
        self.secret_bytes = -(-self.curve.r.bit_length() // 8)

    def _call(self, verb, *arguments):
        return self.program.call(f"{self.variant}_{verb}", *arguments)

    def _key(self, verb, *arguments):
        return _written(self.program, f"{self.variant}_{verb}", self.key_bytes, *arguments)

    def _signature(self, verb, *arguments):
        return _written(self.program, f"{self.variant}_{verb}", self.signature_bytes, *arguments)

    def keygen(self, material, info=b""):
        arguments = material, len(material), _pointer(info), len(info)
        return _written(self.program, "bls_keygen", self.secret_bytes, *arguments)

    def keygen_random(self, callback):
        return _written(self.program, "bls_keygen_random", self.secret_bytes, callback, 0)

    def public_key(self, secret):
        return self._key("public_key", secret)

    def key_is_valid(self, key):
        return self._call("key_is_valid", key).returned

    def sign(self, secret, msg, scheme, tag=None):
        return self._signature("sign", secret, _pointer(msg), len(msg), scheme, _tag(tag))

    def verify(self, signature, key, msg, scheme, tag=None):
        arguments = signature, key, _pointer(msg), len(msg), scheme, _tag(tag)
        return self._call("verify", *arguments).returned

    def stream(self, key, scheme, pieces):
        stream = self._call("start", bytes(_STREAM_ROOM), key, scheme).buffers[0]
        for piece in pieces:
            stream = self._call("update", stream, _pointer(piece), len(piece)).buffers[0]
        return stream

    def sign_finish(self, stream, secret):
        return self._signature("sign_finish", stream, secret, 0)

    def verify_finish(self, stream, signature):
        """Return the verdict, and the stream as it is left."""
        reply = self._call("verify_finish", stream, signature, 0)
        return reply.returned, reply.buffers[0]

    def aggregate_signatures(self, signatures):
        joined = _pointer(b"".join(signatures))
        return self._signature("aggregate_signatures", joined, len(signatures))

    def aggregate_keys(self, keys):
        return self._key("aggregate_keys", _pointer(b"".join(keys)), len(keys))

    def aggregate_verify(self, signature, keys, msgs, scheme, tag=None):
        size_t = 8 if isinstance(self.program, NativeProgram) else self.program.field.word_bits // 8
        lengths = b"".join(len(x).to_bytes(size_t, "little") for x in msgs)
        lists = map(_pointer, (b"".join(keys), b"".join(msgs), lengths))
        return self._call(
            "aggregate_verify", signature, *lists, len(keys), scheme, _tag(tag)
        ).returned

    def fast_aggregate_verify(self, signature, keys, msg):
        arguments = signature, _pointer(b"".join(keys)), len(keys), _pointer(msg), len(msg), 0
        return self._call("fast_aggregate_verify", *arguments).returned

    def pop_prove(self, secret):
        return self._signature("pop_prove", secret, 0)

    def pop_verify(self, proof, key):
        return self._call("pop_verify", proof, key, 0).returned
