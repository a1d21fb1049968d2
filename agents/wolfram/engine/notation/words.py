"""Decides what each word is: a function, a unit, a constant, a variable or several of them."""

import re
from collections.abc import Collection, Sequence

import sympy

from agents.wolfram.engine.constants import BY_SYMBOL, PHYSICAL
from agents.wolfram.engine.functions import FUNCTIONS
from agents.wolfram.engine.notation.cursor import END, Token
from agents.wolfram.engine.notation.definitions import defined
from agents.wolfram.engine.quantities import Quantity
from agents.wolfram.engine.readings import Ambiguity, reads, state
from agents.wolfram.engine.refusals import Refusal, UnknownWord, Unreadable
from agents.wolfram.engine.unit_names import unit_named

CONSTANTS = {"π": sympy.pi, "e": sympy.E, "i": sympy.I, "∞": sympy.oo}
CONSTANTS |= {hat: sympy.ImmutableMatrix(sympy.eye(3)[:, axis]) for axis, hat in enumerate("îĵǩ")}
SPELLED_CONSTANTS = {"pi": "π", "infinity": "∞", "inf": "∞", "oo": "∞"}
WORD_SIGNS = ("of", "per", "mod", "choose", "and")
LONGEST_PRODUCT = 4  # letters, as in mgh and nRT

LETTERS_AS_UNITS = Ambiguity("the letters", "units", "variables")
ELECTRIC = Ambiguity("C and F", "coulombs and farads", "temperatures")
UNIT_VECTORS = Ambiguity("i, j and k", "unit vectors", "the imaginary unit and variables")
CHARGE = Ambiguity("e", "the elementary charge", "Euler's number")
BOLTZMANN = Ambiguity("k", "Boltzmann's constant", "Coulomb's constant")
SYMPY_LETTERS = {
    "E": Ambiguity("E", "Euler's number", "a variable"),
    "I": Ambiguity("I", "the imaginary unit", "a variable"),
}
_SHORT_WORDS = ("to", "in", "is", "if", "or", "as", "st", "nd", "rd", "th")
_ALSO_UNITS = {"g": "grams", "h": "hours"}
_ELECTRIC_LETTERS = {"C": "coulomb", "F": "farad"}
_ELECTRIC_UNITS = re.compile(r"[kmμn]?(?:V|A|Ω|ohms?|volts?|amps?)|T|N|k_e|[μunp][CF]")
_DIVIDENDS = {"g": ("N", "kN"), "h": ("J", "eV")}  # in 98 N / g, g is no gram
_FUSED = re.compile(
    r"(\w?)(arc(?:sin|cos|tan)|sinh|cosh|sin|cos|tan|sec|csc|cot|ln|log|sqrt|pi)(\w?)"
)
_VARIABLE = re.compile(r"Δ?[a-zA-Zα-ω](?:_[^\W_]+|\d+)?'*")


class Vocabulary:
    """What a word means depends on the other words of its expression."""

    def __init__(
        self, tokens: Sequence[Token], variables: Collection[str] | None, has_units: bool
    ) -> None:
        self._tokens = tokens
        self._is_algebra = variables is not None
        self._named = {*(variables or ()), *defined()}
        self._words = {
            index: token.text
            for index, token in enumerate(tokens)
            if token.kind == "variable" and token.text not in self._named
        }
        self._letters = {word for word in self._words.values() if len(word) == 1} - {"π", "°"}
        self._is_vector = self._has_unit_vectors()
        has_units |= any(
            isinstance(each, Quantity) and each.units != {} for each in defined().values()
        )
        self._is_physical = not (self._is_algebra or self._is_vector) and self._has_units(has_units)

    def classify(self, index: int, before: Sequence[Token]) -> list[Token]:
        word, following = self._tokens[index].text, self._at(index + 1)
        lower, last = word.lower(), before[-1] if before else END
        after_value = last.kind not in ("sign", "function", "end") or last.text in (")", "!")
        if word in self._named:
            return [Token("variable", word)]
        if lower in WORD_SIGNS and (after_value or lower != "mod"):
            return [Token("sign", lower)]
        if word in ("C", "P"):
            if last.kind == following.kind == "number":  # 5C2
                return [Token("sign", "choose" if word == "C" else "P")]
            if [self._at(index + ahead).text for ahead in (1, 3, 5)] == ["(", ",", ")"]:
                return [Token("function", "binomial" if word == "C" else "perm")]
        if len(word) == 1 and word != "°":
            return [self._letter(index, before)]
        # "min" and "sec" are functions too, but only before something to apply them to.
        applied = following.text == "(" or (not after_value and following.kind != "end")
        if self._is_unit(index, last) and not (lower in FUNCTIONS and applied):
            return [Token("unit", word)]
        if lower in FUNCTIONS:
            return [Token("function", lower)]
        if lower in SPELLED_CONSTANTS:
            return [Token("constant", SPELLED_CONSTANTS[lower])]
        if word in BY_SYMBOL and not self._is_algebra:
            return [Token("physical", BY_SYMBOL[word].symbol)]
        if word.endswith("_const"):
            raise Refusal("I use physical constants in calculations only. Give its value.")
        if _VARIABLE.fullmatch(word):
            if word[1:].isdigit() and word[0] in self._letters | self._named:
                raise Unreadable(f"{word} could be {word[0]}^{word[1:]} or {word[0]}_{word[1:]}.")
            return [Token("variable", word)]
        if lower in ("ton", "tons"):
            raise Refusal('"ton" is ambiguous. Say tonne or short ton.')
        return self._product(index, after_value)

    def _letter(self, index: int, before: Sequence[Token]) -> Token:
        letter = self._tokens[index].text
        if self._is_vector and letter in "ijk":
            return Token("constant", "îĵǩ"["ijk".index(letter)])
        if self._is_physical and (token := self._physical_letter(index, before)):
            return token
        if letter in SYMPY_LETTERS and self._is_sympy_constant(index):
            return Token("constant", letter.lower())
        if letter in CONSTANTS:
            return Token("constant", letter)
        if not _VARIABLE.fullmatch(letter):
            raise UnknownWord(letter)
        return Token("variable", letter)

    def _physical_letter(self, index: int, before: Sequence[Token]) -> Token | None:
        """A unit follows a number or another unit. Elsewhere, a constant is more likely."""
        token, last = self._tokens[index], before[-1] if before else END
        letter, words = token.text, set(self._words.values())
        is_electric = any(map(_ELECTRIC_UNITS.fullmatch, words))
        if letter in _ELECTRIC_LETTERS:
            is_doubtful = words - {"C", "F"} or len(self._tokens) == 1
            is_electric = bool(is_doubtful) and reads(ELECTRIC, likely=is_electric or "k" in words)
            return Token("unit", _ELECTRIC_LETTERS[letter] if is_electric else letter)
        if letter == "T":
            return Token("unit", "tesla")
        if letter == "k":
            return Token("physical", "k_B" if reads(BOLTZMANN, likely="K" in words) else "k_e")
        if letter == "e" and self._at(index + 1).text != "^":
            return Token("physical", "q_e") if reads(CHARGE, likely=is_electric) else None
        if letter not in PHYSICAL:
            return Token("unit", letter) if unit_named(letter) else None
        if letter not in _ALSO_UNITS:
            return Token("physical", letter)
        dividend = before[-2] if last.text in ("/", "per") and len(before) > 1 else END
        if dividend.kind == "unit" and not (token.spaced and dividend.text in _DIVIDENDS[letter]):
            return Token("unit", letter)
        if last.kind in ("number", "unit") or last.text == ")" or len(self._tokens) == 1:
            return Token("unit", letter)
        is_constant = reads(Ambiguity(letter, PHYSICAL[letter].title, _ALSO_UNITS[letter]))
        return Token("physical" if is_constant else "unit", letter)

    def _is_sympy_constant(self, index: int) -> bool:
        """E and I are SymPy's spellings of e and i, unless they stand among other capitals."""
        if any(letter.isupper() for letter in self._letters - SYMPY_LETTERS.keys()):
            return False
        is_base = self._at(index + 1).text == "^" and self._at(index + 2).kind != "number"
        if self._is_algebra and not is_base and len(self._tokens) > 1:
            return False
        return reads(SYMPY_LETTERS[self._tokens[index].text])

    def _is_unit(self, index: int, last: Token) -> bool:
        """In algebra, 2mg is a product of letters. It takes a space to make that a mass."""
        token = self._tokens[index]
        if not unit_named(token.text):
            return False
        is_plain = not self._is_algebra and not self._named & set(token.text)
        if is_plain or len(token.text) > 2 or token.text[0] == "°":
            return True
        follows_amount = (last.kind == "number" and token.spaced) or last.kind == "unit"
        return (
            follows_amount and not self._named & set(token.text) and self._at(index - 2).text != "/"
        )

    def _product(self, index: int, after_value: bool) -> list[Token]:
        """Reads letters that run together, as in xsinx and nRT, and refuses what may be a word."""
        token, following = self._tokens[index], self._at(index + 1)
        word, known = token.text, self._named | self._letters | set("xyzθ")
        if (fused := _FUSED.fullmatch(word)) and {fused[1], fused[3]} <= {"", "r", *known}:
            middle = Token("constant", "π") if fused[2] == "pi" else Token("function", fused[2])
            return [*map(self._factor, fused[1]), middle, *map(self._factor, fused[3])]
        letters = re.findall(r"Δ?\w'*", word)
        is_familiar = re.fullmatch(r"[a-c]*[xyzθ]+e?'*|[xyz]e", word) and word != "by"
        if not (is_familiar or (self._is_physical and set(word) <= PHYSICAL.keys())):
            stands_apart = (after_value and token.spaced) or (
                following.spaced and following.kind != "sign"
            )
            is_anchored = self._named & set(letters) or following.text == "^"
            is_word = len(letters) > 2 and re.search("[aeiou]", word) and word[1:].islower()
            is_algebra = self._is_algebra or self._named or (after_value and not token.spaced)
            if (
                not is_algebra
                or len(set(letters)) != len(letters)
                or len(letters) > LONGEST_PRODUCT
                or not all(map(_VARIABLE.fullmatch, letters))
                or ((stands_apart or is_word) and not is_anchored)
                or (word.lower() in _SHORT_WORDS and (token.spaced or not is_anchored))
                or re.fullmatch(r"d[a-z]", word)
            ):
                raise UnknownWord(word)
            state(f"I read {word} as {' × '.join(letters)}.")
        return list(map(self._factor, letters))

    def _factor(self, letter: str) -> Token:
        if self._is_physical and letter in PHYSICAL and letter not in self._named:
            return Token("physical", letter)
        is_constant = letter in CONSTANTS and letter not in self._named
        return Token("constant" if is_constant else "variable", letter)

    def _has_unit_vectors(self) -> bool:
        if not ("j" in self._letters and self._letters & set("ik")):
            return False
        signs = ("·", "×", "|", "dot", "cross", "norm", "magnitude", "normalize", "angle")
        return any(token.text in signs for token in self._tokens) and reads(UNIT_VECTORS)

    def _has_units(self, is_sure: bool) -> bool:
        """Whether the single letters are units and physical constants, and so not variables."""
        letters = self._letters - {"e", "i"}
        if not all(unit_named(each) or each in PHYSICAL or each in "kT" for each in letters):
            return False
        amounts = {i: self._tokens[i] for i in self._words if self._at(i - 1).kind == "number"}
        if any(token.text in "kRGTM" and not token.spaced for token in amounts.values()):
            return False  # 5k and 2M are more often thousands and millions
        longer = [word for word in self._words.values() if len(word) > 1]
        if is_sure or any(unit_named(word) or word in BY_SYMBOL for word in longer):
            return True
        units = [token for token in amounts.values() if unit_named(token.text)]
        if any(token.spaced for token in units) or any(t.kind == "compound" for t in self._tokens):
            return True
        if units:
            return reads(LETTERS_AS_UNITS)
        is_sum = any(token.text in ("+", "-") for token in self._tokens)
        return len(letters) > 1 and letters <= set("chGħ") and not is_sum

    def _at(self, index: int) -> Token:
        return self._tokens[index] if 0 <= index < len(self._tokens) else END
