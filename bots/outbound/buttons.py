"""Buttons. A button's id holds all that its click needs, so it still works after a restart."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Control:
    label: str
    id: str  # a verb and its arguments
    is_primary: bool = True


def stop(chain_id: str) -> Control:
    return Control("Stop", f"stop|{chain_id}|", is_primary=False)


def choice(choice_id: str, index: int, label: str) -> Control:
    return Control(label, f"choose|{choice_id}|{index}")


def saying(person_id: int, label: str, text: str) -> Control:
    return Control(label, f"say|{person_id}|{text}")


def confirming(person_id: int, command: str) -> Control:
    return Control("Yes", f"run|{person_id}|{command}")


def read(id: str) -> tuple[str, str, str]:
    verb, subject, detail, *_ = [*id.split("|", 2), "", ""]
    return verb, subject, detail
