"""The keys of an adapter that say how a number is stored. docs/adapters.md lists them."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, cycle, islice

from limbsmith.diff.encoding import Encoding
from limbsmith.spec.document.nodes import Value, from_data
from limbsmith.spec.spelling.numbers import number_in
from limbsmith.spec.wording import shown, spelt, unknown

Settings = Mapping[str, Value]

_LAYOUT_KEYS = ("word_bits", "limb_bits", "limbs")
_RANGE_KEYS = ("limb_min", "limb_max", "at_least", "below")
PRIME_KEYS = (*_LAYOUT_KEYS, "order", *_RANGE_KEYS, "form", "factor")
GF_KEYS = ("bit_order", "planes", "digits", "coefficients")  # of binary and ternary fields alone
ENCODING_KEYS = (*PRIME_KEYS, *GF_KEYS)
_RIVALS = (("form", "factor"), ("prime", "field"))
MAX_BYTES = 4096  # a product of the largest primes, in half-filled words

BUILT_IN = {
    "plain": {"form": "plain"},
    "montgomery": {"form": "montgomery"},
    "wide": {"limbs": "2 * n", "form": "plain", "below": "any"},
    "big_endian": {"bytes": "auto", "order": "big"},
    "little_endian": {"bytes": "auto", "order": "little"},
}


def _brief(number: int) -> str:
    return shown(spelt(number))


def overridden(outer: Settings, inner: Settings) -> dict[str, Value]:
    """Each of two rivals replaces the other. An outer `poly` goes with its field."""
    dropped = [key for rivals in _RIVALS if inner.keys() & rivals for key in rivals]
    dropped += ["poly"] * ("field" in dropped)
    return {**{key: x for key, x in outer.items() if key not in dropped}, **inner}


def count_in(value: Value, variables: Mapping[str, int], most: int) -> int:
    count = number_in(value, variables=variables)
    if not 1 <= count <= most:
        raise value.error(f"expected 1 to {most}, but found {_brief(count)}.")
    return count


def encoding_keys(
    value: Value, named: Settings, built_in: Mapping[str, object]
) -> tuple[dict[str, Value], Value]:
    """Return an encoding's keys, and where they stand. A byte string gets limbs of 8 bits."""
    if isinstance(value.node.content, str):
        name = value.text().strip().lower()
        if name not in named and name not in built_in:
            raise value.error(unknown("encoding", value.text(), [*named, *built_in]))
        value = named.get(name) or from_data(built_in[name], value.place)
    own = value.fields([*ENCODING_KEYS, "bytes"])
    if "bytes" not in own:
        return own, value
    if clash := [key for key in _LAYOUT_KEYS if key in own]:
        raise own[clash[0]].error("a byte string has no limbs: give this or `bytes`.")
    value.require(own, ["order"])
    own["word_bits"] = from_data(8, value.place)
    if own["bytes"].text() != "auto":
        own["limbs"] = own["bytes"]
    return own, value


class Encodings:
    """A function's usual encoding, and those that are stated as changes to it."""

    def __init__(
        self, p: int, word_bits: int, settings: Settings, named: Settings, place: Value
    ) -> None:
        self.p, self._word_bits, self._named = p, word_bits, named
        self._usual = {key: settings[key] for key in ENCODING_KEYS if key in settings}
        self.variables = {"p": p}
        word_bits, widths = self._layout(self._usual)
        self.variables |= {"w": word_bits, "n": len(widths), "R": 1 << sum(widths)}
        self.usual = self._read(self._usual, place)
        self.require_every_residue(self.usual, settings.get("below", settings.get("limbs", place)))

    def find(self, value: Value) -> Encoding:
        """Read the name of an encoding, or its keys."""
        own, value = encoding_keys(value, self._named, BUILT_IN)
        return self._read(own if "bytes" in own else overridden(self._usual, own), value)

    def require_every_residue(self, encoding: Encoding, place: Value) -> None:
        count = encoding.numbers.stop - encoding.numbers.start
        if count < self.p:
            raise place.error(
                f"too small for p: this holds numbers of {(count - 1).bit_length()} bits, "
                f"up to {_brief(encoding.numbers.stop - 1)}, and p has {self.p.bit_length()}."
            )

    def _number(self, value: Value, **more: int) -> int:
        return number_in(value, variables=self.variables | more)

    def _layout(self, given: Settings) -> tuple[int, list[int]]:
        """Return the bits of a word, and those of each limb's radix."""
        word_bits = self._word_bits
        if "word_bits" in given:
            word_bits = int(given["word_bits"].choice("word size", ["8", "16", "32", "64"]))
        listed = given["limb_bits"].items() if "limb_bits" in given else []
        pattern = [count_in(x, {"w": word_bits}, word_bits) for x in listed] or [word_bits]
        most = MAX_BYTES * 8 // word_bits
        if "limbs" in given and given["limbs"].text().strip() != "auto":
            limbs = count_in(given["limbs"], self.variables, most)
        else:
            ends = enumerate(accumulate(cycle(pattern)), 1)
            limbs = max(len(pattern), next(i for i, end in ends if end >= self.p.bit_length()))
        if limbs > most or limbs < len(pattern):
            problem = f"the limit is {most}" if limbs > most else f"{len(pattern)} widths are given"
            raise given["limb_bits"].error(f"there are {limbs} limbs, but {problem}.")
        return word_bits, list(islice(cycle(pattern), limbs))

    def _read(self, given: Settings, place: Value) -> Encoding:
        if strange := [given[x] for x in GF_KEYS if x in given]:
            raise strange[0].error("this is for binary and ternary fields, not for a prime.")
        word_bits, widths = self._layout(given)
        positions = (0, *accumulate(widths[:-1]))
        lows = self._limb_bounds(given.get("limb_min"), widths) or [0] * len(widths)
        highs = self._limb_bounds(given.get("limb_max"), widths) or [(1 << k) - 1 for k in widths]
        start, stop = self._bound(given.get("at_least")), self._bound(given.get("below"))
        if stop is None and "below" not in given and "limb_max" not in given:
            stop = self.p
        # Unless it has bounds of its own, the top limb takes what the number needs of its word.
        if "limb_min" not in given and start is not None and start < 0:
            lows[-1] = max(start >> positions[-1], -(1 << word_bits - 1))
        if "limb_max" not in given:
            room = (1 << word_bits - (lows[-1] < 0)) - 1
            highs[-1] = min(room, max(highs[-1], ((stop or 1) - 1) >> positions[-1]))
        ranges = tuple(range(low, high + 1) for low, high in zip(lows, highs, strict=True))
        _check_limbs(ranges, widths, word_bits, given.get("limb_max", given.get("limb_min", place)))

        numbers = _numbers(ranges, positions, start, stop, given, place)
        big = "order" in given and given["order"].choice("order", ["little", "big"]) == "big"
        factor = self._factor(given)
        return Encoding(word_bits // 8, positions, ranges, numbers, factor, big)

    def _bound(self, value: Value | None) -> int | None:
        return None if not value or value.text().strip().lower() == "any" else self._number(value)

    def _limb_bounds(self, value: Value | None, widths: Sequence[int]) -> list[int]:
        items = value.items() if value else []
        if value and len(items) > len(widths):
            raise value.error(f"there are {len(widths)} limbs, but {len(items)} bounds are given.")
        return [self._number(x, k=k) for x, k in zip(cycle(items), widths, strict=False)]

    def _factor(self, given: Settings) -> int:
        form = given["form"].choice("form", ["plain", "montgomery"]) if "form" in given else None
        if "factor" not in given:
            return self.variables["R"] if form == "montgomery" else 1
        factor = self._number(given["factor"])
        if factor % self.p == 0:
            raise given["factor"].error("p divides the factor, so every element would be 0.")
        if form == "plain" and factor % self.p != 1:
            raise given["factor"].error("the plain form has no factor: give one of the two.")
        return factor if factor > 0 else factor % self.p


def _check_limbs(
    ranges: Sequence[range], widths: Sequence[int], word_bits: int, place: Value
) -> None:
    for index, (allowed, bits) in enumerate(zip(ranges, widths, strict=True)):
        signed = allowed.start < 0
        limb = f"limb {index} runs from {_brief(allowed.start)} to {_brief(allowed.stop - 1)}"
        if max(allowed.stop, -allowed.start) > 1 << word_bits - signed:
            kind = "a signed" if signed else "an unsigned"
            raise place.error(f"{limb}, which {kind} word of {word_bits} bits cannot hold.")
        if allowed.stop - allowed.start < (1 if index == len(ranges) - 1 else 1 << bits):
            raise place.error(f"{limb}, which is less than a digit of its radix, 2^{bits}.")


def _numbers(
    limbs: Sequence[range],
    positions: Sequence[int],
    start: int | None,
    stop: int | None,
    given: Settings,
    place: Value,
) -> range:
    """Return the stated range, which the limbs must be able to hold. None leaves an end to them."""
    least = sum(x.start << at for x, at in zip(limbs, positions, strict=True))
    most = sum(x.stop - 1 << at for x, at in zip(limbs, positions, strict=True))
    if "below" in given and stop is not None and stop > most + 1:
        raise given["below"].error(f"the limbs hold no more than {_brief(most)}.")
    if start is not None and start < least:
        raise given["at_least"].error(f"the limbs hold no less than {_brief(least)}.")
    start = least if start is None else start
    stop = most + 1 if stop is None else min(stop, most + 1)
    if start >= stop:
        raise given.get("below", given.get("at_least", place)).error("no number is in range.")
    return range(start, stop)
