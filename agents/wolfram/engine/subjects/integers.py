"""Number theory."""

import re
import string

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine.elementary import whole
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.parser import parse, parse_algebra
from agents.wolfram.engine.notation.terms import in_base
from agents.wolfram.engine.refusals import Refusal

forms = Forms()
BASES = {"binary": 2, "octal": 8, "decimal": 10, "denary": 10, "hexadecimal": 16, "hex": 16}
BASE = "|".join([*BASES, r"base[ -]?\d\d?"])
DIGITS = string.digits + string.ascii_uppercase
LONGEST_LIST = 2000


@forms.handles("(?:is )?{A} (?:is )?(?:1 |a )?prime(?: number)?", r"is_?prime ?{A}")
def primality(a: str) -> Answer:
    number, shown = _integer(a)
    if sympy.isprime(number):
        # Past 2^64 SymPy's test is Baillie-PSW, which has no known exception but no proof either.
        notes = ["By a probable-prime test."] if number > 2**64 else []
        return Answer(f"is {shown} prime?", "yes", notes)
    notes = [f"{number} = {_product(number)}"] if 1 < number < 10**24 else []
    return Answer(f"is {shown} prime?", "no", notes)


@forms.handles("is {A} (?P<B>even|odd)")
def parity(a: str, b: str) -> Answer:
    number, shown = _integer(a)
    return Answer(f"is {shown} {b}?", _yes_if(number % 2 == (b.lower() == "odd")))


@forms.handles("is {A} (?:divisible by|(?:1 |a )?multiple of) {B}")
def divisibility(a: str, b: str) -> Answer:
    (number, shown), (divisor, by) = _integer(a), _integer(b, at_least=1)
    return Answer(f"is {shown} divisible by {by}?", _yes_if(number % divisor == 0))


@forms.handles("is {A} (?:1 |a )?perfect square")
def squareness(a: str) -> Answer:
    number, shown = _integer(a)
    return Answer(f"is {shown} a perfect square?", _yes_if(sympy.sqrt(number).is_Integer))


@forms.handles(r"(?:list )?(?:all )?(?:divisors|factors)\b(?: of)?{A}")
def divisors(a: str) -> Answer | None:
    if parse_algebra(a)[0].free_symbols:
        return None
    number, shown = _integer(a, at_least=1)
    if sympy.divisor_count(number) > LONGEST_LIST:
        raise Refusal(f"That has more than {LONGEST_LIST:,} divisors, too many to list.")
    return Answer(f"divisors of {shown}", ", ".join(map(str, sympy.divisors(number))))


@forms.handles("(?:number of|how many) (?:divisors|factors) (?:of|does) {A}(?: have)?")
def divisor_count(a: str) -> Answer:
    number, shown = _integer(a, at_least=1)
    return Answer(f"number of divisors of {shown}", str(sympy.divisor_count(number)))


@forms.handles(
    r"(?:prime )?factor(?:s|int|i[sz]e|i[sz]ation)?\b(?: of)?{A}"
    r"(?: into primes| into prime factors)?"
)
def factorisation(a: str) -> Answer | None:
    if not parse_algebra(a)[0].is_Integer:
        return None
    number, shown = _integer(a)
    return Answer(f"prime factors of {shown}", _product(number))


@forms.handles(
    "(?:list )?(?:all )?prime(?: number)?s (?:between|from) {A} (?:and|to) {B}",
    "(?:list )?(?:all )?prime(?: number)?s up to (?P<A>){B}",
)
def primes(a: str, b: str) -> Answer:
    (low, _), (high, _) = _integer(a or "2"), _integer(b)
    if high - low > 10 * LONGEST_LIST:
        raise Refusal(f"I list primes over a range of up to {10 * LONGEST_LIST:,}.")
    found = ", ".join(map(str, sympy.primerange(low, high + 1)))
    return Answer(f"primes from {low} to {high}", found or "none")


@forms.handles(
    rf"(?P<F>{BASE}) (?P<A>[\w.]+) (?:in|to|as|into) (?P<T>{BASE})",
    rf"(?P<A>[\w.]+) (?:from |in )?\(?(?P<F>{BASE})\)? (?:in|to|as|into) (?P<T>{BASE})",
    rf"\(?(?P<A>[a-z\d.]+)\)?_(?P<F>\d\d?) (?:in|to|as|into) (?P<T>{BASE})",
    rf"(?P<F>){{A}} (?:in|to|as|into) (?P<T>{BASE})",
    example="1011 base 2 to base 10",
)
def change_base(f: str, a: str, t: str) -> Answer | None:
    if (not f and t.lower() == "decimal") or re.match(r"(?i)log", a):
        return None  # neither "3/8 in decimal" nor "log 8 to base 2" is a change of base
    if f:
        digits, _, places = a.partition(".")
        number = sympy.Rational(in_base(digits + places, _radix(f)), _radix(f) ** len(places))
        shown = f"{a} in base {_radix(f)}"
    else:
        number, shown = (term := parse(a)).value.plain(), term.shown
    in_base("0", base := _radix(t))  # refuses a base that is out of range
    ends = number.is_Rational and next((n for n in range(65) if base**n % number.q == 0), None)
    if ends is None or ends is False:
        raise Refusal(f"That does not end in base {base}. Round it to a whole number first.")
    figures = sympy.ntheory.digits(abs(number * base**ends), base)[1:]
    written = "".join(DIGITS[each] for each in figures).zfill(ends + 1)
    written = f"{written[:-ends]}.{written[-ends:]}" if ends else written
    return Answer(f"{shown} to base {base}", "-" * bool(number < 0) + written)


def _radix(name: str) -> int:
    return BASES.get(name.lower()) or int(re.sub(r"\D", "", name))


def _integer(text: str, at_least: int | None = None) -> tuple[int, str]:
    term = parse(text)
    return whole(term.value.plain(), at_least=at_least), term.shown


def _product(number: int) -> str:
    factors = sorted(sympy.factorint(number).items())
    return " × ".join(f"{p}^{power}" if power > 1 else str(p) for p, power in factors) or "1"


def _yes_if(condition: bool) -> str:
    return "yes" if condition else "no"
