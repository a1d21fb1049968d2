"""Chemical formulas, such as Ca(OH)2 and CuSO4·5H2O. periodictable has the elements."""

import re
from collections import Counter

import sympy

from agents.wolfram.engine.refusals import MOST_NESTING, TooDeep, Unreadable

FORMULA = r"(?>[A-Z][a-z]?|[(\[](?=[A-Z(\[])|[)\]]|_?\d|_\(\d+\)|[·.*](?=\d*[A-Z]))++"
_PART = re.compile(r"([A-Z][a-z]?|[)\]])(\d{0,6})|[(\[]|(.)")


def atoms_in(formula: str) -> Counter[str]:
    total: Counter[str] = Counter()
    for part in re.split(r"[·.*]", re.sub(r"_\((\d+)\)|_", r"\1", formula)):
        molecule = part.lstrip("0123456789")
        count = int(part.removesuffix(molecule) or 1)
        total.update({symbol: n * count for symbol, n in _atoms_in_molecule(molecule).items()})
    return total


def atomic_mass(symbol: str) -> sympy.Rational:
    """The standard atomic weight, in g/mol."""
    import periodictable  # its tables take 15 MiB

    try:
        return sympy.Rational(f"{periodictable.elements.symbol(symbol).mass:.10g}")
    except ValueError:
        raise Unreadable(
            f"{symbol} is not an element. Capitals matter: Co is cobalt, and CO is carbon monoxide."
        ) from None


def molar_mass(formula: str) -> sympy.Rational:
    return sympy.Add(*(atomic_mass(symbol) * n for symbol, n in atoms_in(formula).items()))


def _atoms_in_molecule(molecule: str) -> Counter[str]:
    faulty = Unreadable(f'I cannot read "{molecule[:40]}" as a formula, such as Ca(OH)2.')
    groups: list[Counter[str]] = [Counter()]
    for found in _PART.finditer(molecule):
        symbol, digits, stray = found.groups()
        if digits and digits.startswith("0"):
            raise Unreadable(f"{molecule[:40]} has a zero where the letter O may be meant.")
        if stray or (symbol in (")", "]") and len(groups) == 1):
            raise faulty
        if not symbol:
            groups.append(Counter())
            if len(groups) > MOST_NESTING:
                raise TooDeep
            continue
        if symbol.isalpha():
            atomic_mass(symbol)  # refuses what is not an element
        inner = Counter([symbol]) if symbol.isalpha() else groups.pop()
        groups[-1].update({each: n * int(digits or 1) for each, n in inner.items()})
    if len(groups) > 1 or not groups[0]:
        raise faulty
    return groups[0]
