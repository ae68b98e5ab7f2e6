"""blst's BLS signatures, with the methods of bls_program.Ours. The tags are the draft's."""

import ctypes
from ctypes import c_size_t

from diff.real.real_subjects import crate_of
from limbsmith.verify.building.toolchain import HOST, find_toolchain
from protocols.bls_program import AUG, BASIC, POP

_SCHEME_NAMES = {BASIC: "NUL", AUG: "AUG", POP: "POP"}
_POINT_ROOM = 288
_SUCCESS = 0


def blst_library(work):
    root, toolchain = crate_of("blst") / "blst", find_toolchain(HOST, None)
    objects = []
    for source in (root / "src" / "server.c", root / "build" / "assembly.S"):
        objects.append(work / f"{source.stem}.o")
        flags = ["-O0", "-fPIC", "-fno-builtin", "-fno-stack-protector", "-D__BLST_PORTABLE__"]
        toolchain.compile(source, objects[-1], flags)
    toolchain.link_library(objects, work / "blst.so")
    return ctypes.CDLL(str(work / "blst.so"))


def _sized(string):
    return string, c_size_t(len(string))


class Blst:
    def __init__(self, library, variant):
        self._library = library
        self._keys, self._signatures = (1, 2) if variant == "bls_minpk" else (2, 1)

    def _call(self, name, *arguments, returns=ctypes.c_int):
        """{k} and {s} in the name stand for the groups of keys and of signatures."""
        function = self._library["blst_" + name.format(k=self._keys, s=self._signatures)]
        function.restype = returns
        return function(*arguments)

    def _made(self, name, *arguments, size=_POINT_ROOM):
        out = ctypes.create_string_buffer(size)
        self._call(name, out, *arguments)
        return out.raw

    def _compressed(self, group, point):
        return self._made(f"p{group}_compress", point, size=48 * group)

    def _affine(self, group, string):
        out = ctypes.create_string_buffer(_POINT_ROOM)
        return out.raw if self._call(f"p{group}_uncompress", out, string) == _SUCCESS else None

    def _tag(self, scheme, use="SIG"):
        suite = f"BLS12381G{self._signatures}_XMD:SHA-256_SSWU_RO_"
        return f"BLS_{use}_{suite}{_SCHEME_NAMES[scheme]}_".encode()

    def _sum(self, group, strings):
        total = bytes(_POINT_ROOM)
        for x in strings:
            total = self._made(f"p{group}_add_or_double_affine", total, self._affine(group, x))
        return self._compressed(group, total)

    def keygen(self, material, info=b""):
        return self._made("keygen", *_sized(material), *_sized(info), size=32)[::-1]

    def public_key(self, secret):
        return self._compressed(self._keys, self._made("sk_to_pk_in_g{k}", secret[::-1]))

    def key_is_valid(self, key):
        point, flag = self._affine(self._keys, key), ctypes.c_bool
        if point is None or self._call("p{k}_affine_is_inf", point, returns=flag):
            return False
        return self._call("p{k}_affine_in_g{k}", point, returns=flag)

    def sign(self, secret, msg, scheme, tag=None):
        prefix = self.public_key(secret) if scheme == AUG else b""
        strings = *_sized(msg), *_sized(tag or self._tag(scheme)), *_sized(prefix)
        point = self._made("sign_pk_in_g{k}", self._made("hash_to_g{s}", *strings), secret[::-1])
        return self._compressed(self._signatures, point)

    def verify(self, signature, key, msg, scheme, tag=None):
        points = self._affine(self._keys, key), self._affine(self._signatures, signature)
        strings = *_sized(msg), *_sized(tag or self._tag(scheme)), *_sized(key * (scheme == AUG))
        return (
            all(points) and self._call("core_verify_pk_in_g{k}", *points, 1, *strings) == _SUCCESS
        )

    def aggregate_signatures(self, signatures):
        return self._sum(self._signatures, signatures)

    def aggregate_keys(self, keys):
        return self._sum(self._keys, keys)

    def aggregate_verify(self, signature, keys, msgs, scheme):
        """blst leaves it to its caller to refuse repeated messages."""
        context = ctypes.create_string_buffer(self._call("pairing_sizeof", returns=c_size_t))
        tag, point = self._tag(scheme), self._affine(self._signatures, signature)
        self._call("pairing_init", context, 1, *_sized(tag))
        for i, (key, msg) in enumerate(zip(keys, msgs, strict=True)):
            points = self._affine(self._keys, key), 1, None if i else point, 1
            strings = *_sized(msg), *_sized(key * (scheme == AUG))
            if self._call("pairing_chk_n_aggr_pk_in_g{k}", context, *points, *strings) != _SUCCESS:
                return False
        self._call("pairing_commit", context)
        return self._call("pairing_finalverify", context, None, returns=ctypes.c_bool)

    def fast_aggregate_verify(self, signature, keys, msg):
        return self.verify(signature, self.aggregate_keys(keys), msg, POP)

    def pop_prove(self, secret):
        return self.sign(secret, self.public_key(secret), POP, self._tag(POP, "POP"))

    def pop_verify(self, proof, key):
        return self.verify(proof, key, key, POP, self._tag(POP, "POP"))
