"""Molar masses, amounts of substance, and balancing reactions."""

import re
from collections import Counter

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.compounds import FORMULA, atomic_mass, atoms_in, molar_mass
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation import terms
from agents.wolfram.engine.notation.brackets import unwrapped
from agents.wolfram.engine.notation.parser import parse
from agents.wolfram.engine.notation.units import parse_units
from agents.wolfram.engine.quantities import Quantity, name
from agents.wolfram.engine.readings import state
from agents.wolfram.engine.refusals import Mismatch, Refusal, Unreadable

forms = Forms()
MOST_SPECIES = 30
COMPOUND = rf"(?P<C>(?-i:{FORMULA}))"
SIDE = r"(?-i:[\d (]*[A-Z](?:[A-Z\d ()\[\]_^+·-]|aq|[a-z](?![a-z]))*?)"
SPECIES = re.compile(
    r"\d* ?(?P<written>(?P<formula>.+?)(?:\^?\(?(?P<charge>(?:(?<=[\^(])\d)?[+-])\)?)?"
    r"(?: ?\((?:s|l|g|aq)\))?)"
)


@forms.handles(r"molar[ _]?mass(?: of)? ?(?P<C>[^\s/]+)", example="molar mass of Ca(OH)2")
def mass_of(c: str) -> Answer:
    formula = unwrapped(c)
    if not re.fullmatch(FORMULA, formula):
        raise Unreadable(f'I need a chemical formula with its capitals, and not "{c[:40]}".')
    total = molar_mass(formula)
    if re.fullmatch(r"[A-Z][a-z]?\d+0", formula):
        state(f"I read the end of {formula} as a zero, and not as the letter O.")
    shares = ", ".join(
        f"{symbol} {float(100 * count * atomic_mass(symbol) / total):.2f}%"
        for symbol, count in atoms_in(formula).items()
    )
    result = display.quantity(terms.molar_mass(formula).value)
    return Answer(f"molar mass of {formula}", result, [f"By mass: {shares}"])


@forms.handles(
    rf"(?P<A>[\d.].*?[a-z]) (?:of )?{COMPOUND} (?:to|in|into) (?P<U>\w+)",
    r"(?:how many |number of )?(?P<U>\w+) (?:are )?(?:in|of) "
    rf"(?P<A>[\d.].*?[a-z]) (?:of )?{COMPOUND}",
)
def amount_of(a: str, c: str, u: str) -> Answer | None:
    units = parse_units("g" if u.lower() == "mass" else u)
    if not units or parse_units(c) or not re.search(r"(?i)mol", f"{a} {u}"):
        return None
    amount, per_mole = parse(a, has_units=True), terms.molar_mass(c).value
    try:
        found: Quantity = (amount.value / per_mole).to(units)
    except Mismatch:
        found = (amount.value * per_mole).to(units)
    note = f"The molar mass of {c} is {display.quantity(per_mole)}."
    return Answer(f"{amount.shown} of {c} in {name(units)}", display.quantity(found), [note])


@forms.handles(
    r"balance(?: equation| reaction)?:? {A} ?(?:<?-+>|<?=+>?) ?{B}",
    rf"(?P<A>{SIDE}) ?<?-> ?(?P<B>{SIDE})",
    example="balance Fe + O2 -> Fe2O3",
)
def balance(a: str, b: str) -> Answer:
    left, right = _species(a), _species(b)
    if len(species := [*left, *right]) > MOST_SPECIES:
        raise Refusal(f"I balance reactions of up to {MOST_SPECIES} substances.")
    sides = [{kind for _, counts in side for kind in counts} - {"charge"} for side in (left, right)]
    if lone := sorted(sides[0] ^ sides[1]):
        raise Refusal(f"That cannot be balanced: {lone[0]} is on one side only.")
    signs = [1] * len(left) + [-1] * len(right)
    rows = [
        [sign * counts[kind] for sign, (_, counts) in zip(signs, species, strict=True)]
        for kind in [*sides[0], "charge"]
    ]
    if len(basis := sympy.Matrix(rows).nullspace()) > 1:
        raise Refusal("That can be balanced in several ways, since it is more than one reaction.")
    if not basis or not all(entry > 0 for entry in basis[0]):
        raise Refusal("That cannot be balanced. Check the formulas, and which side each is on.")
    counts = basis[0] * sympy.lcm([entry.q for entry in basis[0]])

    def written(numbers: list[int]) -> str:
        parts = [
            f"{n} {each}" if n != 1 else each for n, (each, _) in zip(numbers, species, strict=True)
        ]
        return f"{' + '.join(parts[: len(left)])} → {' + '.join(parts[len(left) :])}"

    return Answer(f"balance {written([1] * len(species))}", written(list(counts)))


def _species(side: str) -> list[tuple[str, Counter[str]]]:
    """Each as it is written, with its atoms and its charge."""
    species = []
    for text in re.split(r" \+ |(?<! )\+(?=[\w(\[])(?!\((?:s|l|g|aq)\))", side):
        if not (found := SPECIES.fullmatch(text.strip())):
            raise Unreadable("A substance is missing from that reaction.")
        formula, charge = found["formula"], found["charge"] or ""
        if charge in ("+", "-") and "^" not in text and re.fullmatch(r"[A-Z][a-z]?\d", formula):
            formula, charge = formula[:-1], formula[-1] + charge  # Fe3+ is Fe³⁺, but NH4+ is NH₄⁺
        counts = Counter[str]() if formula == "e" and charge else atoms_in(formula.strip())
        counts["charge"] = int(charge[-1] + (charge[:-1] or "1")) if charge else 0
        species.append((found["written"].replace("_", ""), counts))
    return species
