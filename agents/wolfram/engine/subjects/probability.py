"""Probabilities from a named distribution, and of draws from a bag."""

import re
from collections import Counter
from math import comb, perm, prod

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display, distributions
from agents.wolfram.engine.distributions import Distribution
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.brackets import split, split_list, unwrapped
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.readings import Ambiguity, reads, state
from agents.wolfram.engine.refusals import Refusal, Unreadable

forms = Forms()
MOST_DRAWN = 1000
EXAMPLE = "P(X <= 3) where X ~ B(10, 0.5)"
VARIANCE = Ambiguity("the second number of N(…)", "the variance", "the standard deviation")
TRIALS = Ambiguity("a geometric variable", "the count of trials", "the count of failures")
RATE = Ambiguity("the number of Exp(…)", "the rate", "the mean")
LAW = r"(?P<X>[a-z]) ?~ ?(?P<D>[a-zχ][a-z\d^ -]*?) ?\((?P<A>(?:[^()]|\([^()]*\))*)\)"
QUESTION = r"(?P<W>P|Pr|E|Var|SD) ?[(\[](?P<Q>.+)[)\]]"


@forms.handles(
    rf"(?:if |let |given )?{LAW}[,.;:]? (?:then |find |what is )*{QUESTION}",
    rf"{QUESTION},? (?:where |for |if |given |with |when )?{LAW}",
    example=EXAMPLE,
)
def of_distribution(x: str, d: str, a: str, w: str, q: str) -> Answer:
    return _answer(w, q, x, _distribution(d, split(",", a)))


@forms.handles(r"(?P<W>P|Pr) ?\((?P<Q>[^a-y]*z[^a-y]*)\)", example="P(-1 < Z < 1.96)")
def of_standard_normal(w: str, q: str) -> Answer:
    return _answer(w, q.upper(), "Z", distributions.STANDARD)


@forms.handles(r"(?:P|Pr) ?\((?P<Q>[^()]*[<>=][^()]*)\)")
def of_unknown_distribution(q: str) -> Answer:
    raise Refusal(f"Say how the variable is distributed. Try: {EXAMPLE}")


@forms.handles(
    r"draw (?P<O>sequence )?{A} from {B}(?: (?P<R>with|without) replacement)?",
    example="draw 2 red, 1 blue from 5 red, 3 blue without replacement",
)
def draw(o: str, a: str, b: str, r: str) -> Answer | None:
    if re.search(r"[\^=]| to ", f"{a} {b}"):
        return None  # a plot
    wanted, bag = _counted(a), _counted(b)
    drawn, total, replaces = wanted.total(), bag.total(), r.lower() == "with"
    if drawn > MOST_DRAWN or not total or (drawn > total and not replaces):
        raise Refusal(f"I can draw up to {MOST_DRAWN:,}, and no more than there are.")
    if not r:
        state("Nothing is put back. Otherwise, add: with replacement")
    ways = pow if replaces else perm
    chance = sympy.Rational(prod(ways(bag[k], n) for k, n in wanted.items()), ways(total, drawn))
    left = drawn
    for count in () if o else wanted.values():  # any order will do
        chance, left = chance * comb(left, count), left - count
    what = f"the sequence {a}" if o else _listed(wanted)
    read = f"probability of drawing {what} from {_listed(bag)} {r.lower() or 'without'} replacement"
    decimal = display.in_decimals(chance)
    exact = f"{chance} {decimal if decimal.startswith('≈') else f'= {decimal}'}"
    return Answer(read, display.number(chance) if chance.q == 1 or chance.q > 10**30 else exact)


def _counted(text: str) -> Counter[str]:
    """Reads "2 red, 1 blue", "{r: 2, b: 1}", "red, red, blue", or letters such as "rrb"."""
    counts: Counter[str] = Counter()
    items = split_list(unwrapped(text))
    if len(items) == 1 and text.isalpha():
        return Counter(text)
    for item in items:
        found = re.fullmatch(r"(?:(\d{1,9}) ?)?([^\W\d]+)(?: ?: ?(\d{1,9}))?", item)
        if not found:
            raise Unreadable(f'I cannot read "{item[:40]}" as a count and a name.')
        counts[found[2]] += int(found[1] or found[3] or 1)
    return counts


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items())


def _distribution(name: str, arguments: list[str]) -> Distribution:
    values = [_number(each.rpartition("=")[2]) for each in arguments]
    match re.sub(r"[\^ -]", "", name.lower()), values:
        case "n" | "norm" | "normal", [mean, spread]:
            label = arguments[1].rpartition("=")[0].strip().lower()
            is_variance = "^2" in arguments[1] or label.startswith("var")
            if not (is_variance or label):
                is_variance = reads(VARIANCE, likely=name == "N" and sympy.sqrt(spread).is_Rational)
            return distributions.normal(
                mean, sympy.sqrt(abs(spread)) * sympy.sign(spread) if is_variance else spread
            )
        case "b" | "bin" | "binom" | "binomial", [n, p]:
            return distributions.binomial(n, p)
        case "po" | "poi" | "pois" | "poisson", [rate]:
            return distributions.poisson(rate)
        case "geo" | "geom" | "geometric", [p]:
            return distributions.geometric(p, reads(TRIALS))
        case "exp" | "exponential", [rate] if rate > 0:
            return distributions.exponential(rate if reads(RATE) else 1 / rate)
        case "u" | "unif" | "uniform", [low, high]:
            return distributions.uniform(low, high)
        case "t", [freedom]:
            return distributions.student(freedom)
        case "chi2" | "χ2" | "chisq", [freedom]:
            return distributions.chi_squared(freedom)
    raise Unreadable("I know N(μ, σ^2), B(n, p), Po(λ), Geo(p), Exp(λ), U(a, b), t(n) and chi2(n).")


def _answer(operator: str, question: str, name: str, law: Distribution) -> Answer:
    read = f"{operator}({question}) where {name} is {law.name}"
    if operator.lower() in ("p", "pr"):
        value = _probability(question, name, law)
    elif question.lower() != name.lower():
        raise Refusal(f"I give the mean, the variance and the deviation of {name} itself.")
    else:
        moments = {"e": law.mean, "var": law.variance, "sd": sympy.sqrt(law.variance)}
        if (value := moments[operator.lower()]) is sympy.nan:
            raise Refusal("That distribution has no such value.")
    is_short = len(display.formula(value)) < 20 and len(display.in_decimals(value)) < 40
    is_decimal = value.is_Rational and len(display.in_decimals(value)) < 15
    if is_short or is_decimal:
        return Answer(read, display.number(value))
    return Answer(read, f"≈ {display.approximate(value)}")


def _probability(event: str, name: str, law: Distribution) -> sympy.Expr:
    if found := re.fullmatch(rf"\|{name}\| ?([<>])(=?)(.+)", event, re.IGNORECASE):
        sign = "<=" if bool(found[2]) == (found[1] == "<") else "<"
        inside = _probability(f"-({found[3]}) {sign} {name} {sign} {found[3]}", name, law)
        return inside if found[1] == "<" else 1 - inside
    pieces = [each.strip() for each in re.split(r"(<=|>=|=|<|>)", event)]
    places = [index for index, piece in enumerate(pieces) if piece.lower() == name.lower()]
    if len(places) != 1 or len(pieces) not in (3, 5) or (len(pieces) == 5 and places != [2]):
        raise Unreadable(f"I cannot read that as a range of {name}.")
    below, up_to = sympy.S.Zero, sympy.S.One  # the probabilities under each end of the range
    for index in range(1, len(pieces), 2):
        sign, is_on_left = pieces[index], index > places[0]
        bound = _number(pieces[index + 1 if is_on_left else index - 1])
        if sign == "=" or (sign[0] == "<") == is_on_left:
            up_to = min(up_to, law.below(bound, or_equal="=" in sign))
        if sign == "=" or (sign[0] == "<") != is_on_left:
            below = max(below, law.below(bound, or_equal="=" not in sign))
    return max(up_to - below, sympy.S.Zero)


def _number(text: str) -> sympy.Expr:
    value = parse_algebra(text.strip())[0]
    if not (value.is_number and value.is_extended_real):
        raise Unreadable(f'"{text[:40]}" is not a number.')
    return value
