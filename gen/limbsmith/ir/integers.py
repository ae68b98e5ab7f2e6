"""The domain in which an instruction's meaning runs on plain integers."""


class IntegerAlu:
    def __init__(self, word_bits: int) -> None:
        self.word_bits = word_bits

    def constant(self, value: int) -> int:
        return value

    def split(self, x: int, bits: int) -> tuple[int, int]:
        return x & (1 << bits) - 1, x >> bits

    def known(self, x: int) -> int:
        return x

    def choose(self, bit: int, x: int, y: int) -> int:
        return y if bit else x

    def bit_and(self, x: int, y: int) -> int:
        return x & y

    def bit_xor(self, x: int, y: int) -> int:
        return x ^ y

    def gather(self, *runs: tuple[int, int, int]) -> int:
        joined = 0
        for x, start, count in reversed(runs):
            joined = joined << count | x >> start & (1 << count) - 1
        return joined

    def carryless(self, x: int, y: int) -> int:
        product = 0
        for i in range(y.bit_length()):
            product ^= (y >> i & 1) * x << i
        return product

    def look_up(self, table: int, index: int) -> int:
        return table >> 8 * index & 0xFF
