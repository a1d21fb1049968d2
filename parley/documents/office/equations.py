"""An Office equation (OMML) as LaTeX."""

import re
from xml.etree.ElementTree import Element

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from parley.documents.office.package import OFF, attribute

# In a layout, <name> stands for the child of that name.
LAYOUTS = {
    "sSup": "<base>^{<sup>}",
    "sSub": "<base>_{<sub>}",
    "sSubSup": "<base>_{<sub>}^{<sup>}",
    "sPre": "{}_{<sub>}^{<sup>}<base>",
    "limLow": r"\underset{<lim>}{<e>}",
    "limUpp": r"\overset{<lim>}{<e>}",
    "borderBox": r"\boxed{<e>}",
    "func": "<fName>{<e>}",
}
FRACTIONS = {"noBar": r"\genfrac{}{}{0pt}{}{<num>}{<den>}"}
ACCENTS = {
    **{"\u0300": "grave", "\u0301": "acute", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"},
    **{"\u0305": "bar", "\u0307": "dot", "\u0308": "ddot", "\u030c": "check", "\u20d7": "vec"},
    **{"⏞": "overbrace", "⏟": "underbrace"},
}
ALPHABETS = {"double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak"}
SYMBOLS = {
    code: f"{found[1]} "
    for code, latex in get_builtin_uni2latex_dict().items()
    if code > 127 and (found := re.fullmatch(r"\\ensuremath\{(\\[a-zA-Z]+)\}", latex))
} | str.maketrans(
    {"−": "-", "×": r"\times ", "÷": r"\div ", "±": r"\pm ", "…": r"\ldots ", "→": r"\to "}
    | {"⋃": r"\bigcup ", "⋂": r"\bigcap ", "⋀": r"\bigwedge ", "⋁": r"\bigvee "}
    | {"∬": r"\iint ", "∭": r"\iiint ", "∯": r"\oiint ", "∰": r"\oiiint "}
    | {sign: f"\\{sign}" for sign in "{}%#$_"}
)
FUNCTIONS = re.compile(r"(arc)?(sin|cos|tan)|sinh|cosh|tanh|cot|sec|csc|log|ln|exp|lim|max|min|det")


def equation(math: Element) -> str:
    return f"${latex.strip()}$" if (latex := _latex(math)) else ""


def _latex(element: Element | None) -> str:
    if element is None or element.tag.endswith("Pr") or element.tag in ("del", "moveFrom"):
        return ""

    def option(name: str, default: str = "") -> str:
        found = element.find(f"{element.tag}Pr/{name}")
        return default if found is None else attribute(found, default="on")

    def each(name: str, within: Element = element) -> list[str]:
        return [_latex(child) for child in within.findall(name)]

    match element.tag:
        case "r":
            return _run(element)
        case "f":
            return _laid_out(FRACTIONS.get(option("type"), r"\frac{<num>}{<den>}"), element)
        case "rad":
            degree = _latex(element.find("deg")) if option("degHide", "0") in OFF else ""
            return rf"\sqrt{degree and f'[{degree}]'}{{{_latex(element.find('e'))}}}"
        case "nary":
            ends = (("_", _latex(element.find("sub"))), ("^", _latex(element.find("sup"))))
            limits = "".join(f"{sign}{{{limit}}}" for sign, limit in ends if limit)
            operator = option("chr", "∫").translate(SYMBOLS).strip()
            return f"{operator}{limits}{{{_latex(element.find('e'))}}}"
        case "d":
            left, between, right = (
                option(name, usual).translate(SYMBOLS)
                for name, usual in (("begChr", "("), ("sepChr", "|"), ("endChr", ")"))
            )
            return rf"\left{left or '.'}{between.join(each('e'))}\right{right or '.'}"
        case "m":
            rows = r" \\ ".join(" & ".join(each("e", row)) for row in element.findall("mr"))
            return rf"\begin{{matrix}}{rows}\end{{matrix}}"
        case "eqArr":
            return r"\begin{aligned}" + r" \\ ".join(each("e")) + r"\end{aligned}"
        case "bar":
            side = "over" if option("pos") == "top" else "under"
            return _laid_out(rf"\{side}line{{<e>}}", element)
        case "acc" | "groupChr":
            sign = option("chr", "\u0302" if element.tag == "acc" else "⏟")
            side = "over" if element.tag == "acc" or option("pos") == "top" else "under"
            command = ACCENTS.get(sign) or f"{side}set{{{sign.translate(SYMBOLS)}}}"
            return f"\\{command}{{{_latex(element.find('e'))}}}"
        case "phant" if option("show", "on") in OFF:
            return ""
        case tag if tag in LAYOUTS:
            return _laid_out(LAYOUTS[tag], element)
    return "".join(map(_latex, element))


def _laid_out(layout: str, element: Element) -> str:
    def child(name: re.Match[str]) -> str:
        if name[1] != "base":
            return _latex(element.find(name[1]))
        base = _latex(element.find("e"))
        return base if len(base) == 1 or base.isdigit() else f"{{{base}}}"

    return re.sub(r"<(\w+)>", child, layout)


def _run(run: Element) -> str:
    """Word puts a tracked insertion inside the run."""
    text = "".join(each.text or "" for each in run.findall("t") + run.findall("ins/t"))
    if FUNCTIONS.fullmatch(text):
        return f"\\{text} "
    if run.find(".//rPr/nor") is not None:
        return rf"\text{{{text}}}"
    alphabet = ALPHABETS.get(attribute(run.find(".//rPr/scr")))
    return f"\\{alphabet}{{{text}}}" if alphabet else text.translate(SYMBOLS)
