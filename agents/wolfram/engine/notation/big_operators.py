"""Turns ∫, ∑, ∏, lim and d/dx, which have no closing sign, into calls with brackets."""

import re

from agents.wolfram.engine.notation.brackets import OPENING, group_end, outside, unwrapped
from agents.wolfram.engine.readings import Ambiguity, reads
from agents.wolfram.engine.refusals import MOST_NESTING, TooDeep, Unreadable

_LETTER = "[a-zα-ω]"
_OPERATOR = re.compile(
    rf"[∫∑∏]|Σ(?= ?_)|\b(?:lim|sum|int)(?= ?_)|^int(?= )|(?<![a-zA-Z])[d∂](?:\^(?P<order>\d))? ?/ ?"
    rf"(?P<variables>(?:[d∂]{_LETTER}(?:\^\d)? ?(?=∂))*[d∂]{_LETTER}(?:\^\d)?)"
)
_SCRIPT = re.compile(r" ?([_^]) ?(?:(?=[(\[{])|(-?(?:\d+(?:\.\d+)?|infinity|inf|oo|pi|[^\W\d]|∞)))")
_BODY_END = r"[=<>,;]| (?:at|when|where|with|for|from|and|to|as)\b"


def with_calls(text: str) -> str:
    found = list(_OPERATOR.finditer(text))
    if len(found) > MOST_NESTING:
        raise TooDeep
    for operator in reversed(found):  # the innermost is the last
        before, rest = text[: operator.start()], text[operator.end() :]
        if operator["variables"]:
            call = _derivative(operator, rest, is_first=not before)
        elif operator[0] in ("∫", "int"):
            call = _integral(rest)
        else:
            call = _limit(rest) if operator[0] == "lim" else _series(operator[0], rest)
        text = f"{before} {call}".strip()
    return text


def _derivative(operator: re.Match[str], rest: str, is_first: bool) -> str:
    body, after = _body(operator[0], rest.removeprefix(" of "))
    orders = re.findall(rf"[d∂]({_LETTER})(?:\^(\d))?", operator["variables"])
    if is_first and len(orders) == 1 and not re.match(r" ?[-+]", after):
        return operator[0].replace("∂", "d") + rest  # a form reads this, with what may follow
    variables = ", ".join(f"{letter}, {order or 1}" for letter, order in orders)
    return f"diff({body}, {variables}){after}"


def _integral(rest: str) -> str:
    scripts, rest = _scripts(rest)
    differential = next(outside(rf"(?<![a-zA-Z]{{3}})d ?({_LETTER})(?![a-ce-z])", rest), None)
    if differential:
        body, variable, after = (
            rest[: differential.start()],
            differential[2],
            rest[differential.end() :],
        )
    else:
        body, variable, after = rest, "", ""
    body = body.strip(" *·,") or "1"
    if len(scripts) == 1:
        raise Unreadable("That integral needs both of its bounds, as in ∫_0^1 x dx.")
    if scripts and not variable:
        return f"integrate {body} from {scripts['_']} to {scripts['^']}"
    if scripts:
        return f"integrate({body}, ({variable}, {scripts['_']}, {scripts['^']})){after}"
    if not variable or re.match(r",? (?:from|between)", after):
        return f"integrate {rest}"
    return f"integrate({body}, {variable}){after}"


def _series(sign: str, rest: str) -> str:
    scripts, rest = _scripts(rest)
    if not scripts:
        return f"{'product' if sign == '∏' else 'sum'} {rest}"
    index, _, low = scripts.get("_", "").partition("=")
    if not (low and "^" in scripts):
        raise Unreadable("That needs its index and bounds, as in ∑_(n=1)^10 n^2.")
    body, after = _body(sign, rest)
    name = "prod" if sign == "∏" else "summation"
    return f"{name}({body}, ({index.strip()}, {low.strip()}, {scripts['^']})){after}"


def _limit(rest: str) -> str:
    scripts, rest = _scripts(rest)
    found = re.fullmatch(r"(.+?)(?:->| to )(.+?)(?:\^?([+-]))?", scripts.get("_", ""))
    if not found:
        raise Unreadable("That limit needs its point, as in lim_(x->0) sin(x)/x.")
    body, after = _body("lim", rest)
    side = f", {found[3]}" if found[3] else ""
    return f"limit({body}, {found[1].strip()}, {found[2].strip()}{side}){after}"


def _scripts(text: str) -> tuple[dict[str, str], str]:
    scripts: dict[str, str] = {}
    while (found := _SCRIPT.match(text)) and found[1] not in scripts:
        end = found.end() if found[2] else group_end(text, found.end() + 1) + 1
        scripts[found[1]] = found[2] or text[found.end() + 1 : end - 1].strip()
        text = text[end:]
    return scripts, text


def _body(operator: str, rest: str) -> tuple[str, str]:
    """What the operator applies to, and the text after that."""
    stop = next(outside(_BODY_END, rest), None)
    end = stop.start() if stop else group_end(rest, 0)
    signs = list(outside(r"(?<=[\w)\]!|]) ?[-+]", rest[:end]))
    for sign in signs:  # a term with an operator of its own stands apart
        if re.match(r" *[\d.]* *(?:diff|summation|prod|limit|integrate)\(", rest[sign.end() :]):
            end = sign.start()
            break
    if signs and signs[0].start() < end:
        first = rest[: signs[0].start()].strip()
        is_enclosed = first[0] in OPENING and "/" not in first and unwrapped(first) != first
        scope = Ambiguity(operator.strip(), "taking in every term", "taking only the first term")
        if not reads(scope, likely=not is_enclosed):
            end = signs[0].start()
    return rest[:end].strip(), rest[end:]
