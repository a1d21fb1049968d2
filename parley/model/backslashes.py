r"""Tells JSON's escapes from LaTeX that a model wrote with single backslashes.

JSON would read the \t of \times as a tab, and stumble over \sqrt. Only \n and \t are in doubt,
since nobody means a backspace, a form feed, or a carriage return before a letter. They are decided
by their word and by what precedes it, so a text that is still arriving never has to be revised.
"""

import re
from functools import cache

_PIECE = re.compile(
    r""" \\u[0-9a-fA-F]{4} | \\(?P<word>[a-zA-Z]+) | \\. | " | ```[a-z]*
        | \$\$ | \$(?=[^\s\d])(?<![\w}]\$) | (?P<closing>\$) """,
    re.VERBOSE | re.DOTALL,
)
_MATHS_FENCES = ("```latex", "```tex", "```math")
_LINE_STARTS = ("\\n", "\\t", "\n", "  ")
_ROW_STARTS = ("$$", "\\[", "\\\\", "}")
_LONGEST_DOUBTFUL = 3  # letters. \nu, \ne and \nin may as well be lines that begin u, e and in


def escape_latex(source: str) -> str:
    """The JSON, with each backslash that is not one of its escapes doubled."""
    fence = maths = ""  # what opened the code block, and the formula, that we are in
    has_rows = False  # after a \begin with one backslash, \\ is the end of a row

    def rewrite(piece: re.Match[str]) -> str:
        nonlocal fence, maths, has_rows
        text, word = piece[0], piece["word"]
        if text == '"':
            fence, maths, has_rows = "", "", False
        elif text.startswith("```"):
            fence, maths = "" if fence else text, ""
        elif text.startswith("$"):
            maths = "" if maths or piece["closing"] else text
        elif text == "\\\\":
            return text * 2 if has_rows else text
        elif word and word[0] in "nt":
            before = source[max(piece.start() - 2, 0) : piece.start()]
            is_code = fence and fence not in _MATHS_FENCES
            if not is_code and _is_command(word, before, maths or fence):
                return "\\" + text
            if word[0] == "n" and maths == "$":
                maths = ""
        elif word:
            has_rows = word == "begin" or (has_rows and word != "end")
            return text if word in ("b", "f", "r") else "\\" + text
        elif text[1] not in "\"'/u":
            if text[1] in "([)]":
                maths = text if text[1] in "([" else ""
            return "\\" + text
        return text

    return _PIECE.sub(rewrite, source)


def may_become_command(word: str) -> bool:
    """Whether more letters could change what a backslash before this word means."""
    if word in ("b", "f", "n", "r", "t"):
        return True
    return word[0] in "nt" and any(command.startswith(word) for command in _commands())


def _is_command(word: str, before: str, maths: str) -> bool:
    if len(word) == 1:
        return False
    is_line_start = before.endswith(_LINE_STARTS)
    if (
        maths == "\\("
        or word.startswith("text")
        or (maths and word[0] == "t" and not is_line_start)
    ):
        return True
    if word not in _commands():
        return False
    if len(word) > _LONGEST_DOUBTFUL or word == "neq" or maths == "$":
        return True
    if word[0] == "t" or is_line_start:
        return not is_line_start or (bool(maths) and word[0] == "t")
    return not before.endswith(_ROW_STARTS) if maths else before[-1:] in ' "'


@cache
def _commands() -> frozenset[str]:
    """The names that begin with n or t. Two libraries' lists, as each lacks some of the other's."""
    from latex2mathml import commands, symbols_parser
    from pylatexenc import latex2text, latexwalker

    written = [*(symbols_parser.SYMBOLS or ()), *commands.FUNCTIONS, *vars(commands).values()]
    names = {each[1:] for each in written if isinstance(each, str) and each.startswith("\\")}
    for module in (latex2text, latexwalker):
        names |= {
            each.macroname for each in module.get_default_latex_context_db().iter_macro_specs()
        }
    return frozenset(name for name in {*names, "newline"} if name.startswith(("n", "t")))
