"""Turns the terms of maths, such as "divided by" and "cube root", into the parser's notation."""

import re

from agents.wolfram.engine.constants import PHYSICAL
from agents.wolfram.engine.notation.big_operators import with_calls
from agents.wolfram.engine.notation.markup import Rule, apply, plain_notation
from agents.wolfram.engine.notation.number_words import ORDINALS, with_digits
from agents.wolfram.engine.refusals import TooDeep
from agents.wolfram.engine.unit_names import unit_named


def _article(found: re.Match[str]) -> str:
    """In "a mile" the article is an amount. In "a sin x" it is a variable."""
    return "1 " if unit_named(found[1]) and found[1] != "sec" else found[0]


_COURTESY: list[Rule] = [
    (r"(?:\W{1,3}(?:please|thanks|thank you|for me)){1,4}[\s?.!]*$|(?<![\s?.])[\s?.]+$", ""),
    (r"\s*(?:=|\bequals?(?: to)?|\bis equal to)\s*(?:what)?$", ""),
    (
        r"^(?:(?:hi|hey|hello|please|now|can you|could you|would you|tell me|show me|give me"
        r"|what(?:'?s| is| are| does| do you get (?:if|when) you)|how much is|calculate|calc"
        r"|compute|evaluate|work out|find|determine|convert|check (?:if|whether)|take|the"
        r"|(?:start|begin) with"
        r"|(?:exact )?(?:value|result) of|answer to)\b[\s,:]*)+",
        "",
    ),
    (r"\bthe\b", " "),
    (r"^[a-z]{4}[a-z_]* ?= ?(?=[\d$(][^=a-z]*$)", ""),  # the label in "profit = 5*3"
    (r"\bdouble (it|that|result)\b", "multiply by 2"),
    (r"\btriple (it|that|result)\b", "multiply by 3"),
    (r"\bhalve (it|that|result)\b", "divide by 2"),
    (r"\bsquare (it|that|result)\b", "^2"),
    (r"\bcube (it|that|result)\b", "^3"),
]

_TERMS: list[Rule] = [
    *[(rf"\b(?:{each.names})\b", each.sure_symbol) for each in PHYSICAL.values()],
    (r"\b(?:molecular|formula|atomic) (?:mass|weight)\b|\b(?-i:M_?r)(?= of |\()", "molar mass"),
    (r"\b(dot|cross) product\b", r"\1"),
    (r"\b(angle|distance|midpoint) between(?= [(\[{])", r"\1 of"),
    (r"(?<=[)\]}]) onto\b", " and"),
    (r"(?<=[)\]}]) (dot|cross) (?=[(\[{])", lambda m: " · " if m[1] == "dot" else " × "),
    (r"\bunit vector\b", "normalize"),
    (r"\b(?:reduced row echelon form|row reduce)\b", "rref"),
    (r"\bmatrix (?=[\[{])", ""),
    (r"\b(lower|upper) quartile\b", r"\1quartile"),
    (r"\binterquartile range\b", "iqr"),
    (r"\b(?:square|sq) root\b", "sqrt"),
    (r"\bcub(?:e|ic|ed) root\b", "cbrt"),
    (r"\babsolute value\b", "abs"),
    (r"\bnatural log(?:arithm)?\b", "ln"),
    (r"\blogarithm\b", "log"),
    (r"\b(?:greatest|highest|largest) common (?:divisor|factor)\b", "gcd"),
    (r"\b(?:least|lowest|smallest) common multiple\b", "lcm"),
    (r"\bpopulation (?:standard deviation|std ?dev|stdev)\b", "pstdev"),
    (r"\bpopulation variance\b", "pvariance"),
    (r"\bsample (?:standard deviation|std ?dev|stdev)\b", "sstdev"),
    (r"\b(?:standard deviation|std dev)\b", "stdev"),
    (r"\bsample variance\b", "svariance"),
    (r"\barithmetic mean\b", "mean"),
    (r"\bgeometric mean\b", "geomean"),
    (
        r"\b(?:(?:next|first|smallest) )?prime(?: number)? (?:after|above|greater than)\b",
        "nextprime",
    ),
    (r"\b(?:(?:last|largest) )prime(?: number)? (?:before|below|under|less than)\b", "prevprime"),
    (r"\b(\d+)(?:st|nd|rd|th) prime(?: number)?\b", r"nthprime(\1)"),
    (r"\b(\d+)(?:st|nd|rd|th) fibonacci(?: number)?\b", r"fibonacci(\1)"),
    (r"\b(?:raised )?to power(?: of)? (-?\d+/\d+)\b", r"^(\1)"),
    (r"\b(?:raised )?to power(?: of)?\b", "^"),
    (r"\b(?:raised )?to (\d+)(?:(?:st|nd|rd|th)(?: power)?| power)$", r"^\1"),
    (r"\b(?:raised )?to (\d+)(?:(?:st|nd|rd|th)(?: power)?| power)\b(?! [a-z]{5})", r"^\1"),
    (r"\braised to\b", "^"),
    (r"\bsquared\b", "^2"),
    (r"\bcubed\b", "^3"),
    (r"(?<=\d) factorial\b", "!"),
    (r"\b(?:multiplied by|times)\b", "*"),
    (r"\b(?:divided by|over)\b", "/"),
    (r"\b(?:plus|added to)\b", "+"),
    (r"\b(?:minus|negative|take away)\b", "-"),
    (r"\bmodulo\b", "mod"),
    (r"\b(?:is equal to|equal to|equals)\b", "="),
    (r"(?<=\d) ?(?:per ?cent|pct)\b", "%"),
    (r"\b(?:twice|double)\b", "2 *"),
    (r"\btriple\b", "3 *"),
    (
        r"(?:°|\bdeg(?:rees?)?\b) ?(c|f|k)(?:elsius|entigrade|ahrenheit|elvin)?\b",
        lambda m: f" °{m[1].upper()}",
    ),
    (r"(?<=\d) ?([cfk]) (to|in|into) ([cfk])$", lambda m: f" °{m[1].upper()} to °{m[3].upper()}"),
    (r"\bUS (?=gal|cup|pint|quart|fl)", ""),
    (r"\b(light|nautical|astronomical|fluid|fl|metric|short|imperial|uk)[ .-]+(?=[a-z])", r"\1"),
    (
        r"\b(kilo|mega|)watt[ -]hours?\b",
        lambda m: {"kilo": "k", "mega": "M", "": ""}[m[1].lower()] + "Wh",
    ),
    (r"\b(?:square|sq\.?) ?(?!s\b)([a-z]+)", lambda m: f"{m[1]}^2" if unit_named(m[1]) else m[0]),
    (r"\bcubic ([a-z]+)", r"\1^3"),
    (
        r"(?<=[a-z]) an? (?=(?:second|minute|hour|day|week|month|year)\b)"
        r"(?<!in a )(?<!in an )(?<!of a )(?<!of an )",
        " per ",
    ),
    (r"\ban? (?=([a-z]{3,}))", _article),
]

# Whole phrases. Each {A} is rephrased in turn, so phrases nest.
_PHRASES = [
    ("{A},? (?:and )?then {B}", None),
    ("{A}(?:,? and|,) (?=multiply|divide|add|subtract|square|round){B}", None),
    ("{A},? all (?=[*×/^]){B}", None),
    (r"(?P<A>[^\[{]+?),(?: and)? (?=[-+*×/^] |\^)(?P<B>[^\]}]+)", None),
    ("how (?:much|many) (?:bigger|larger|greater|more) (?:is )?{A} than {B}", "{A} - {B}"),
    ("how (?:much|many) (?:smaller|less|fewer) (?:is )?{A} than {B}", "{B} - {A}"),
    ("(?:multiply|product of) {A} by {B}", "{A} * {B}"),
    ("multiply {A} (?:and|with) {B}", "{A} * {B}"),
    ("(?:divide|quotient of|ratio of) {A} (?:by|and|to) {B}", "{A} / {B}"),
    ("add {A} to {B}", "{B} + {A}"),
    ("add(?: up)? {A}", "sum of {a}"),
    ("subtract {A} from {B}", "{B} - {A}"),
    ("{A} subtracted from {B}", "{B} - {A}"),
    ("difference (?:between|of) {A} and {B}", "abs({A} - {B})"),
    ("remainder (?:when|of|if|from) {A} (?:is )?/ {B}", "{A} mod {B}"),
    ("remainder (?:of|from) {A}/{B}", "{A} mod {B}"),
    ("square(?: of)? {A}", "{A}^2"),
    ("cube(?: of)? {A}", "{A}^3"),
    ("reciprocal of {A}", "1/{A}"),
    (r"(?P<N>\d+)(?:st|nd|rd|th) root of {A}", "root({A}, {N})"),
    (r"log base (?P<B>[\d.]+|e) ?(?:of )?{A}", "log({A}, {B})"),
    ("log (?:of )?{A} (?:to |in )?base {B}", "log({A}, {B})"),
    ("increase {A} by {B}", "{A} + {b}"),
    ("{A} increased by {B}", "{A} + {b}"),
    ("(?:decrease|reduce) {A} by {B}", "{A} - {b}"),
    ("{A} (?:decreased|reduced) by {B}", "{A} - {b}"),
    ("{A} more than {B}", "{B} + {a}"),
    ("{A} (?:less than|fewer than|off(?: of)?) {B}", "{B} - {a}"),
    ("{A}% (?:tip|tax|interest) (?:on|of|for) {B}", "{A}% of {B}"),
    ("{A} is {B}% of what(?: number)?", "{A} / {B}%"),
]  # fmt: skip
# What may follow "then", with the work so far as {A}.
_NEXT_STEPS = [
    (r"multiply(?: (?:it|that|result))? by (.+)", "*"),
    (r"divide(?: (?:it|that|result))? by (.+)", "/"),
    (r"add (.+?)(?: to (?:it|that|result))?", "+"),
    (r"subtract (.+?)(?: from (?:it|that|result))?", "-"),
    (r"([-+*×/^].+)", ""),
]


def tidy(text: str) -> str:
    """Removes markup and polite phrases such as "please" and "can you"."""
    return with_calls(apply(_COURTESY, plain_notation(text)))


def with_symbols(text: str) -> str:
    """Number words become digits, and terms such as "divided by" become signs."""
    text = re.sub(
        rf"\b({'|'.join(ORDINALS)})(?= (?:power|root|prime|fibonacci|derivative|partial|term))",
        lambda m: f"{ORDINALS[m[1].lower()]}th",
        text,
        flags=re.IGNORECASE,
    )
    return apply(_TERMS, with_digits(text))


def rephrase(text: str) -> str:
    """Phrases such as "subtract 3 from 10" become expressions."""
    try:
        return _rephrase(text)
    except RecursionError:
        raise TooDeep from None


def _rephrase(text: str) -> str:
    for pattern, template in _PHRASES:
        if not (found := match(pattern, text)):
            continue
        if template is None:
            if continued := _continue(found["A"], found["B"]):
                return rephrase(continued)
            continue
        parts = {key: rephrase(part) for key, part in found.items()}
        bare = {key.lower(): part for key, part in parts.items()}
        return template.format(**{key: _enclose(part) for key, part in parts.items()}, **bare)
    return text


def match(pattern: str, text: str) -> dict[str, str] | None:
    """Matches all of `text`. In the pattern, {A} stands for any words."""
    found = re.fullmatch(re.sub(r"\{([A-Z])\}", r"(?P<\1>.+?)", pattern), text, re.IGNORECASE)
    return found and {key: part.strip() for key, part in found.groupdict("").items()}


def _continue(so_far: str, rest: str) -> str | None:
    step, later = re.match(  # type: ignore[union-attr]
        r"(.+?)((?:,? (?:and )?then |(?:,? and|,) (?=multiply|divide|add|subtract|[-+*/^] )).+)?$",
        rest,
    ).groups("")
    for pattern, sign in _NEXT_STEPS:
        if found := re.fullmatch(pattern, step, re.IGNORECASE):
            operand = _enclose(rephrase(found[1])) if sign and found[1] else found[1]
            return f"{_enclose(rephrase(so_far))} {sign} {operand}{later}"
    return None


def _enclose(part: str) -> str:
    return part if re.fullmatch(r"\$?[\d.,]+%?", part) else f"({part})"
