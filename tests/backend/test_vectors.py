"""Random programs on vector words: allocated, assembled, run, and compared with integers."""

from random import Random

import pytest

from isa import native
from limbsmith.backend.lower import lower
from limbsmith.backend.pools import pooled_constants
from limbsmith.errors import InternalError
from limbsmith.ir.contract import Contract, Output, Parameter, Range
from limbsmith.isa.lookup import isa_for
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.spec.targets import find_target

WORDS = 20  # more than there are registers
SHAPES = [
    ("x86-64-base", 128, 128),
    ("x86-64", 256, 256),
    *(pytest.param("x86-64-base", x, 128, marks=pytest.mark.slow) for x in (8, 16, 32, 64)),
    *(pytest.param("x86-64", x, 256, marks=pytest.mark.slow) for x in (8, 16, 32, 64)),
    *(pytest.param("x86-64", x, 128, marks=pytest.mark.slow) for x in (64, 128)),
]


def words(name, isa, lane, bits):
    anything, limbs = Range(1 << WORDS * bits, "any"), WORDS * bits // 64
    parameters = Parameter("r", "fp", limbs, None), Parameter("a", "fp", limbs, anything)
    return VectorWords(
        Contract(name, "", parameters, (Output("r", anything, ()),)), isa, lane, bits
    )


def random_steps(k, random, values, count):
    """Add to `values`, which pairs each word with the number that it must hold."""
    lane, bits = k.bits, k.register_bits
    ones, general = 2**lane - 1, k.isa.basics.bit_xor

    def each(rule, *xs, lane=lane):
        starts, mask = range(0, bits, lane), 2**lane - 1
        return sum((rule(*(x >> i & mask for x in xs)) & mask) << i for i in starts)

    def through_general(x, y):
        word = k.word(k.word_max)
        k.emit(general, (k.to_general(x), k.to_general(y)), (word,))
        return k.from_general(word)

    for _ in range(count):
        (x, a), (y, b) = random.choice(values), random.choice(values)
        n, limb = random.randrange(lane), random.randrange(k.span)
        n -= n % random.choice((1, 1, 8, 64))
        pattern = random.getrandbits(lane)
        # Whatever is not picked is dropped again, as unused.
        results = [
            (k.xor(x, y), a ^ b),
            (k.xor(x, k.pattern(pattern)), a ^ each(lambda: pattern)),  # noqa: B023
            (k.both(x, y), a & b),
            (k.either(x, y), a | b),
            (k.without(x, y), a & ~b),
            (k.up(x, n), each(int.__lshift__, a, each(n.__int__))),
            (k.down(x, n), each(int.__rshift__, a, each(n.__int__))),
            (k.window(x, y, n), each(lambda a, b, n=n: (a | b << lane) >> n, a, b)),
            (k.spread(x, n), each(lambda a, n=n: ones * (a >> n & 1), a)),
            (k.view(64).up(x, 5), each(lambda a: a << 5, a, lane=64)),
            (k.broadcast(x, limb), (a >> 64 * limb) % 2**64 * each(lambda: 1, lane=64)),
            (through_general(x, y), (a ^ b) % 2**64),
        ]
        if bits > 128:
            i, j = limb & 1, limb >> 1
            low, high = (a >> 128 * i) % 2**128, (b >> 128 * j) % 2**128
            results.append((k.join(k.half(x, i), k.half(y, j)), low | high << 128))
            results.append((k.xor(k.half(x, i), y), low ^ b))
        word, value = random.choice(results)
        values.append((k.xor(word, values[-1][0]), value ^ values[-1][1]))
        values.append((word, value))


def split(number, bits):
    return [number >> bits * i & 2**bits - 1 for i in range(WORDS)]


def program(name, isa, lane, bits, given, random, callee=None):
    """Return a routine, and its result for the given input."""
    k = words(name, isa, lane, bits)
    a = k.pointer("a")
    values = [*zip(k.read(a, WORDS), split(given, bits), strict=True), (k.empty, 0)]
    values += [
        (k.read_at(a.plus(i), n), given >> 64 * i & 2**n - 1) for i, n in ((1, bits), (4, 64))
    ]
    random_steps(k, random, values, 40)
    if callee:
        routine, result = callee
        k.buffer(1)
        place = k.scratch(WORDS)
        k.invoke(routine.contract, (place, a))
        values += zip(k.read(place, WORDS), split(result, bits), strict=True)
        random_steps(k, random, values, 10)
    results = [(k.empty, 0)] * WORDS
    for i, (word, value) in enumerate(random.sample(values, len(values))):
        results[i % WORDS] = k.xor(results[i % WORDS][0], word), results[i % WORDS][1] ^ value
    # The result may be the input, so it goes through a buffer.
    place = k.scratch(WORDS)
    k.write(place, [word for word, _ in results])
    k.write(k.pointer("r"), k.read(place, WORDS))
    return k.finish(public=bool(callee)), sum(x << bits * i for i, (_, x) in enumerate(results))


def source(isa, routines):
    lines = ["#define SYMBOL(name) name", "#define CONSTANT(value) .L##value(%rip)", ".global f"]
    for name, lowered in routines.items():
        lines += [f"{name}:", *map(isa.text, lowered.code)]
    for x in pooled_constants([x for lowered in routines.values() for x in lowered.code]):
        lines += [".p2align 5", f".L{x}: .octa {x.value % 2**128}, {x.value >> 128}"]
    # An access that the frame fails to align then faults.
    return "\n".join(x.replace("movups", "movaps") if "(%rsp)" in x else x for x in [*lines, ""])


@pytest.mark.parametrize(("id", "lane", "bits"), SHAPES)
def test_a_random_program_computes_the_same_on_the_processor(id, lane, bits, tmp_path):
    target, random = find_target(id), Random(lane)
    isa, size, given = isa_for(target), WORDS * bits // 8, random.getrandbits(WORDS * bits)
    inner = program("inner", isa, lane, bits, given, random)
    outer, expected = program("f", isa, lane, bits, given, random, inner)
    routines = {"inner": lower(inner[0], isa, target, {})}
    routines["f"] = lower(outer, isa, target, routines)
    assert (isa.text(routines["f"].code[-2]) == "vzeroupper") == (bits > 128)

    library = native.load(source(isa, routines), tmp_path, target.vectors)
    r, a = native.aligned(size, 32, 16), native.aligned(size, 32, 16)
    a[:] = given.to_bytes(size, "little")
    library.f(r, a)
    assert split(int.from_bytes(r.raw, "little"), bits) == split(expected, bits)


def test_a_long_routine_reaches_far_memory_through_idle_registers(tmp_path):
    target, random = find_target("x86-64"), Random(1)
    isa, given = isa_for(target), random.randbytes(WORDS * 32)
    k = words("f", isa, 64, 256)
    x, y = k.read(k.pointer("a"), WORDS), split(int.from_bytes(given, "little"), 256)
    for i in range(30 * WORDS):
        j = random.randrange(len(x) - 3 * WORDS, len(x) - 1) if i > 3 * WORDS else i // 2
        x.append(k.xor(x[-1], x[j]))
        y.append(y[-1] ^ y[j])
    k.write(k.pointer("r"), x[-WORDS:])
    lowered = lower(k.finish(public=True), isa, target, {})
    offsets = [place.offset for x in lowered.code for place in x.addresses()]
    assert sum(-128 <= x < 128 for x in offsets) > 0.8 * len(offsets) > 200

    r = native.aligned(len(given), 32)
    native.load(source(isa, {"f": lowered}), tmp_path, "avx2").f(r, given)
    assert split(int.from_bytes(r.raw, "little"), 256) == y[-WORDS:]


def test_reading_a_vector_after_a_store_to_part_of_it_is_reported():
    k = words("f", isa_for(find_target("x86-64")), 64, 256)
    (x,) = k.read(k.pointer("a"), 1)
    k.write_at(k.pointer("r").plus(3), k.up(x, 1), 64)
    k.write_at(k.pointer("r").plus(4), k.down(x, 1))
    with pytest.raises(InternalError, match="after it was overwritten"):
        k.finish(public=True)
