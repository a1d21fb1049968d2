"""Parses a reply from Wolfram|Alpha, whose sections are called pods, into an answer."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode
from xml.parsers.expat import ExpatError

import wolframalpha
import xmltodict

from agents.wolfram.answer import AlphaError, Answer

MOST_DETAILS = 4
LONGEST_DETAIL = 300
MOST_PLOTS = 2
LONGEST_LINKED_QUERY = 400
# Ordinary answers use these too, to choose a currency or to write a time.
HARMLESS_USER_INFO = {"country", "timezone"}
NO_PLACE = "I do not know where you are, and I do not say where I run. Name a place or an address."


@dataclass(frozen=True)
class Pod:
    id: str
    title: str
    primary: bool
    texts: list[str]
    images: list[str]

    @property
    def is_plot(self) -> bool:
        """By whole words, which in an id such as RootPlot begin at each capital."""
        words = re.findall(r"[A-Za-z][a-z]*", f"{self.id} {self.title}")
        return any(word.lower() in ("plot", "plots", "graph", "graphs") for word in words)


@dataclass(frozen=True)
class ParsedReply:
    answer: Answer
    plot_urls: list[str] = field(default_factory=list)


def read_reply(query: str, body: bytes) -> ParsedReply:
    result = _parse(body)
    link = urlencode({"i": query[:LONGEST_LINKED_QUERY]})
    engine = f"Wolfram|Alpha: <https://www.wolframalpha.com/input?{link}>"
    if _is_about_caller(result):
        return ParsedReply(Answer(query, notes=[NO_PLACE], engine=engine, shortfall="had no place"))
    timed_out = any(
        result.get(key) not in (None, "", "false", False) for key in ("@timedout", "@parsetimedout")
    )
    pods = [_pod(pod) for pod in result.pods or ()]
    plots = [url for pod in pods if pod.is_plot for url in pod.images][:MOST_PLOTS]
    read_as = next((pod for pod in pods if pod.id.startswith("Input") and pod.texts), None)
    facts = [pod for pod in pods if pod.texts and pod is not read_as]
    read = "; ".join(read_as.texts) if read_as else query
    if not facts and not plots:
        shortfall = "ran out of time" if timed_out else "had no answer"
        hints = ["Wolfram|Alpha ran out of time."] if timed_out else list(_hints(result))
        return ParsedReply(Answer(read, notes=hints, engine=engine, shortfall=shortfall))

    best = next((pod for pod in facts if pod.primary or pod.id in ("Result", "Solution")), None)
    notes = [f"Assuming {meaning}." for meaning in _assumptions(result)]
    # Some minor pod times out in many good replies. It matters only if the main one is missing.
    shortfall = "ran out of time" if timed_out and not best else ""
    section = ""
    if not best and plots and (query.lower().startswith(("plot", "graph")) or not facts):
        outcome = "see the plot"
    else:
        best = best or facts[0]
        outcome = "; ".join(best.texts)
        if best.title != "Result":
            section = best.title
            notes.insert(0, f"That is the section: {section}.")
    for pod in [pod for pod in facts if pod is not best][:MOST_DETAILS]:
        detail = "; ".join(pod.texts)
        ellipsis = " …" if len(detail) > LONGEST_DETAIL else ""
        notes.append(f"{pod.title}: {detail[:LONGEST_DETAIL]}{ellipsis}")
    answer = Answer(read, outcome, notes, engine=engine, shortfall=shortfall, detail=section)
    return ParsedReply(answer, plots)


def _is_about_caller(result: wolframalpha.Result) -> bool:
    """Whether the reply says that it used the caller's address or place.

    It is then either about the stand-in place, or about the host. Neither is to be posted.
    """
    used = _each((result.get("userinfoused") or {}).get("userinfo"))
    names = {re.sub(r"\W", "", info.get("@name", "")).lower() for info in used}
    return bool(names - HARMLESS_USER_INFO)


def _parse(body: bytes) -> wolframalpha.Result:
    try:
        if (body := body.strip()).startswith(b"{"):
            document = json.loads(body, object_hook=_from_json)
        else:
            document = xmltodict.parse(body, postprocessor=wolframalpha.Document.make)
        result = document["queryresult"]
    except (ExpatError, LookupError, TypeError, json.JSONDecodeError, UnicodeError):
        raise AlphaError("it sent something that is not a result") from None
    except ValueError as error:  # how the result model reports an <error>
        raise AlphaError(str(error)) from None
    if not isinstance(result, wolframalpha.Result) or result.get("@error") in ("true", True):
        raise AlphaError("it reported an error")
    return result


def _from_json(fields: dict[str, Any]) -> dict[str, Any]:
    """Gives a JSON object the keys and classes that the result model makes from XML."""
    document: dict[str, Any] = {}
    for key, value in fields.items():
        if key in ("pods", "subpods"):
            make = wolframalpha.Pod if key == "pods" else wolframalpha.Subpod
            document[key[:-1]] = [make(item) for item in value]
        elif key == "queryresult":
            document[key] = wolframalpha.Result(value)
        elif key in ("assumptions", "didyoumeans", "tips"):
            document[key] = {key[:-1]: value}
        elif key == "userinfoused":
            document[key] = {"userinfo": value}
        else:
            is_element = isinstance(value, dict | list) or key in ("plaintext", "code", "msg")
            document[key if is_element else f"@{key}"] = value
    return document


def _pod(pod: wolframalpha.Pod) -> Pod:
    subpods = list(pod.subpods or ())
    texts = [_one_line(s.get("@title"), s["plaintext"]) for s in subpods if s.get("plaintext")]
    images = [image["@src"] for subpod in subpods for image in _each(subpod.get("img"))]
    return Pod(pod.get("@id", ""), pod.get("@title", ""), bool(pod.primary), texts, images)


def _one_line(title: str | None, text: str) -> str:
    rows = [" ".join(row.split()) for row in text.splitlines() if row.strip()]
    return (f"{title}: " if title else "") + "; ".join(rows)


def _assumptions(result: wolframalpha.Result) -> Iterator[str]:
    for assumption in _each((result.get("assumptions") or {}).get("assumption")):
        chosen = _each(assumption.get("value") or assumption.get("values"))[:1]
        if chosen and (word := assumption.get("@word")):
            yield f'"{word}" is {chosen[0].get("@desc")}'


def _hints(result: wolframalpha.Result) -> Iterator[str]:
    yield "Wolfram|Alpha has no answer to that."
    guesses = [
        guess if isinstance(guess, str) else guess.get("#text") or guess.get("@val", "")
        for guess in _each((result.get("didyoumeans") or {}).get("didyoumean"))
    ]
    if guesses:
        yield f"Did you mean: {'; '.join(guesses)}?"
    for message in _each(result.get("languagemsg")):
        yield message.get("@english", "")
    for tip in _each((result.get("tips") or {}).get("tip")):
        yield f"Tip: {tip.get('@text', '')}"


def _each(value: Any) -> list[Any]:
    """Returns an element as a list, whether it is absent, single or repeated."""
    return value if isinstance(value, list) else [] if value is None else [value]
