"""Numbers and prose, made fit for the files that templates wrap around them."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from limbsmith.maths.chains import Step
from limbsmith.maths.field import Field, digits
from limbsmith.maths.runtime_constants import NO_FACTOR
from limbsmith.resources import TEMPLATES

_WIDTH = 96
_LIMBS_ON_A_LINE = 4


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def one_line(text: str) -> str:
    """Return a user's text without line breaks, controls, or marks that reorder what is shown."""
    visible = (" " if unicodedata.category(c).startswith("C") else c for c in text)
    return " ".join("".join(visible).split())


def comment(paragraphs: Iterable[str]) -> str:
    """Return the inner lines of a C comment, which no text can end, nest, or join to the next."""
    blocks = []
    for paragraph in paragraphs:
        text = re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", one_line(paragraph))
        lines = textwrap.wrap(text, _WIDTH, break_on_hyphens=False)
        blocks.append(
            "\n".join(f" * {line}." if line[-1] == "\\" else f" * {line}" for line in lines)
        )
    return "\n *\n".join(blocks)


def markdown(paragraph: str) -> str:
    """Return a paragraph that Markdown shows as it is."""
    markup = r"[\\`\[\]<>&~$|]|(?<!\s)\*|\*(?!\s)|(?<![^\W_])_|_(?![^\W_])|^[#+*-]"
    return re.sub(markup, r"\\\g<0>", one_line(paragraph))


def _word(value: int, bits: int) -> str:
    return f"0x{value:0{bits // 4}x}"


def element_text(value: int, field: Field) -> str:
    limbs = [_word(limb, field.word_bits) for limb in digits(value, field.word_bits, field.limbs)]
    each = _LIMBS_ON_A_LINE
    rows = (", ".join(limbs[i : i + each]) for i in range(0, len(limbs), each))
    return "{{\n" + "".join(f"    {row},\n" for row in rows) + "}}"


def _step(step: Step) -> str:
    factor = NO_FACTOR if step.factor is None else step.factor
    return f"{{{step.result}, {step.base}, {step.squarings}, {factor}}}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        comment=comment, markdown=markdown, word=_word, element=element_text, step=_step
    )
    return environment
