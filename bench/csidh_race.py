"""Times CSIDH. Its time depends on the secret and the key, so the figure is a mean."""

import ctypes
from dataclasses import replace
from functools import partial
from random import Random

from stopwatch import Entrant, Times, summed_race

from limbsmith.errors import CheckError
from limbsmith.maths.isogeny.parameters import IsogenyParameters

SECRETS, MOST_EXPONENT = 8, 5


def csidh_race(
    operation: str,
    who: Entrant,
    library: ctypes.CDLL,
    parameters: IsogenyParameters,
    seconds: float,
) -> Times:
    """`library` is a folder's. The secrets pair off, and each pair must share a value."""
    random, size = Random(0), (parameters.p.bit_length() + 7) // 8
    secrets = [
        bytes(random.randint(-MOST_EXPONENT, MOST_EXPONENT) & 0xFF for _ in parameters.ells)
        for _ in range(SECRETS)
    ]
    keys, shared = ([ctypes.create_string_buffer(size) for _ in secrets] for _ in range(2))
    act, validate = library.x_csidh_action_vartime, library.x_csidh_validate_vartime
    act.restype = validate.restype = ctypes.c_bool
    for key, secret in zip(keys, secrets, strict=True):
        library.x_csidh_public_vartime(key, secret)

    actions = [partial(act, shared[i], secret, keys[i ^ 1]) for i, secret in enumerate(secrets)]
    validations = [partial(validate, key) for key in keys]
    if not all(call() for call in (*validations, *actions)):
        raise CheckError(f"{who} refused a CSIDH key of its own making.")
    values = [x.raw for x in shared]
    if values[::2] != values[1::2] or len(set(values)) != SECRETS // 2:
        raise CheckError(f"CSIDH in {who} does not give each pair a shared value of its own.")

    calls = {"csidh_action_vartime": actions, "csidh_validate_vartime": validations}[operation]
    _, total = summed_race(library, {i: {who: call} for i, call in enumerate(calls)}, seconds)
    return replace(total, nanoseconds={who: total.nanoseconds[who] / SECRETS})
