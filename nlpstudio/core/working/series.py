"""Formulas with any number of terms."""

from collections.abc import Sequence

from nlpstudio.core.working.blocks import Formula, Value


def joined(
    terms: Sequence[Value | tuple[Value, Value]],
    sign: str,
    result: Value,
    *,
    lead: str = "",
    term: str = "#a",
    unit: str = "",
    bold: bool = True,
    **more: Value,
) -> Formula:
    """Such as `lead 2 × 3 = 6 unit`. `term` is the template of each term, whose values are #a and #b."""
    values = dict(more)
    written = []
    for place, each in enumerate(terms):
        suffix = "x" * (place + 1)  # a template's names have only letters
        numbers = each if isinstance(each, tuple) else (each,)
        values |= {name + suffix: value for name, value in zip("ab", numbers, strict=False)}
        written.append(term.replace("#a", f"#a{suffix}").replace("#b", f"#b{suffix}"))
    left = f" {sign} ".join(written) + " = " if len(terms) > 1 or term != "#a" else ""
    name = "result" if bold else "total"
    return Formula(f"{lead}{left}#{name} {unit}".rstrip(), **values, **{name: result})
