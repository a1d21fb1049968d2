"""Reads a reply in prose with markers, such as [stage=3], from a model that makes no call."""

import re

from agents.louise.intent import Intent

NAMES = "stage|moves?|do|skill|forget"
_OPEN, _CLOSE = r"\\?[\[［【]", r"\\?[\]］】]"
_INSIDE = r"[^\[\]［］【】]"
_COMPLETE_MARKER = re.compile(rf"{_OPEN}\s*({NAMES})\s*[=:]({_INSIDE}*?){_CLOSE}", re.I)
_LEG = r"(?:up|down|left|right)\b(?:[ ,]*-?\d+)?"
_MARKER_OR_FRAGMENT = re.compile(
    # Anything in brackets that sets something, or begins as a marker does.
    rf"{_OPEN}+\s*(?:/?(?:{NAMES})(?![a-z])|\w+\s*=){_INSIDE}*{_CLOSE}+"
    # A marker that is never closed. A stage or a move has a clear end, so later words are kept.
    rf"|(?:{_OPEN}|[(<{{])*\s*\b(?:stage\s*=\s*-?\d+|moves?\s*=\s*{_LEG}(?:\s*\|\s*{_LEG})*)"
    rf"[,|]?(?:\s*(?:{_CLOSE}|[)>}}]))*"
    rf"|{_OPEN}+\s*(?:{NAMES})(?![a-z])[^\[\n]*"
    # A marker that is never opened, or is cut off within its name.
    rf"|\b(?:{NAMES})\s*=(?:[^\[\]\n]*\]|\S*)"
    rf"|{_OPEN}\s*[a-z]{{0,6}}\s*\Z",
    re.I,
)
_DIRECTION_FIRST = re.compile(r"([a-z]+)(?:\s*[, ]\s*\+?(\d+))?")


def read_markers(reply: str) -> Intent:
    """Turns a reply's markers into an Intent. A malformed marker is ignored."""
    found = [
        (name.lower(), " ".join(value.split())) for name, value in _COMPLETE_MARKER.findall(reply)
    ]
    stages = [int(value) for name, value in found if name == "stage" and value in set("01234")]
    orders = [
        value if name == "do" else _moves(value)
        for name, value in found
        if name in ("do", "move", "moves")
    ]
    return Intent(
        without_markers(reply),
        max(stages, default=None),
        "; ".join(filter(None, orders)),
        tuple(value for name, value in found if name == "skill" and value),
        tuple(value for name, value in found if name == "forget" and value),
    )


def without_markers(text: str) -> str:
    text = re.sub(r"[^\S\n]+", " ", text)
    # A long run of brackets would be slow to search.
    text = re.sub(r"(?:[\[(<{［【]\s*){4,}", lambda run: run[0].rstrip()[-1], text)
    text = re.sub(r"\s*\n\s*\n\s*", "\n\n", text)
    # Removing one marker can join the halves of another, so this repeats.
    while (shorter := _MARKER_OR_FRAGMENT.sub("\0", text)) != text:
        text = re.sub(r"(`+|\*+|\|\|)\0[\0 ]*\1", "\0", shorter)
        text = re.sub(r" *\0[\0 ]*([.,!?]?)", lambda gap: gap[1] or " ", text)
    return re.sub(r" *\n *", "\n", text).strip()


def _moves(value: str) -> str:
    legs = [_DIRECTION_FIRST.fullmatch(leg.strip()) for leg in value.lower().strip("| ").split("|")]
    if not all(leg and leg[1] in ("up", "down", "left", "right") for leg in legs):
        return ""
    # Ten digits already exceed any map, and the cut keeps a huge number away from `int`.
    return "; ".join(
        f"move {leg[1]} {(leg[2] or '1').lstrip('0')[:10] or 0}" for leg in legs if leg
    )
