"""Compares the branches and addresses of an emulated program for different secrets."""

import random


def _secrets(program, rng, p_factor, q_factor, k):
    """Return every call to trace, for these multiples of the generators and this scalar."""
    make, length = program.make, len(k)

    def multiple(group, factor):
        if factor is None:  # infinity may also be all zero
            return bytes(len(program.room(group)))
        generator = make(group, f"{group}_generator")
        scalar = factor.to_bytes(length)
        return generator if factor == 1 else make(group, f"{group}_mul", generator, scalar, length)

    p, q = multiple("g1", p_factor), multiple("g2", q_factor)
    other_p, other_q = multiple("g1", 1), multiple("g2", 1)
    r, ps, qs = program.room("gt"), p + other_p, other_q + q

    e = (yield "pairing", r, p, q)[0]
    yield "pairing_exact", r, p, q
    yield "pairing_product", r, ps, qs, 2
    yield "pairing_batch", r * 2, ps, qs, 2
    f = (yield "miller_loop_affine", r, ps, qs, 2)[0]
    yield "final_exp_low_memory", r, f
    table = (yield "g2_prepare", program.room("g2_prepared"), q)[0]
    yield "pairing_prepared", r, p, table
    yield "gt_pow", r, e, k, length
    for group, a, both in (("g1", p, ps), ("g2", q, qs)):
        yield f"{group}_mul", a, a, k, length
        yield f"{group}_msm", a, both, k + k[::-1], length, 2

    # A decoder's trace must not even show that it refuses.
    width, damaged = program.field.bytes, not any(k)
    flag_byte = -program.curve.p.bit_length() % 8 < 3
    sizes = {"g1": (2, 1, flag_byte), "g2": (4, 2, flag_byte), "gt": (12, 6, 0)}
    for group, a in (("g1", p), ("g2", q), ("gt", e)):
        plain, compressed, extra = sizes[group]
        for form, size in (("bytes", plain * width), ("compressed", compressed * width + extra)):
            data = (yield f"{group}_to_{form}", bytes(size), a)[0]
            yield f"{group}_from_{form}", a, rng.randbytes(size) if damaged else data


def _traces(program, calls):
    traces, buffers = [], None
    try:
        while True:
            function, *arguments = calls.send(buffers)
            _, buffers, recording = program.call(function, *arguments)
            traces.append((function, recording.branch_hash, recording.memory_hash))
    except StopIteration:
        return traces


def compare_runs(program, runs):
    """Return how many functions were compared. The program must trace its memory accesses.

    Each run yields the same calls with other secrets, and is sent each call's buffers.
    """
    calls = list(zip(*(_traces(program, x) for x in runs), strict=True))
    leaks = dict.fromkeys(traces[0][0] for traces in calls if len(set(traces)) > 1)
    assert not leaks, f"the trace of {', '.join(leaks)} depends on a secret"

    # This shows that a leak would have been seen.
    a = program.make("fp", "fp_one")
    public = [program.call("fp_pow_vartime", a, a, k, 2).recording for k in (b"\0\0", b"\x5a\x93")]
    assert public[0].branch_hash != public[1].branch_hash
    assert public[0].memory_hash != public[1].memory_hash
    return len({traces[0][0] for traces in calls})


def compare_traces(program):
    rng, r = random.Random(1), program.curve.r
    length = (r.bit_length() + 7) // 8
    secrets = [
        (rng.randrange(2, r), rng.randrange(2, r), rng.randbytes(length)),
        (None, 1, bytes(length)),
        (r - 1, r, b"\xff" * length),
    ]
    return compare_runs(program, (_secrets(program, rng, *x) for x in secrets))
