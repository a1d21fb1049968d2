"""A message before it is posted, and the limits that Discord sets on it."""

import time
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from playground.records import Json, Poll

LONGEST_CONTENT = 2000
LARGEST_FILE = 10 * 2**20
MOST_FILES = 10
EMBED_LIMITS = {"title": 256, "description": 4096, "name": 256, "value": 1024, "text": 2048}


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


class AllowedMentions(BaseModel):
    parse: list[Literal["users", "roles", "everyone"]] = []
    users: list[int] = Field(default=[], max_length=100)
    roles: list[int] = Field(default=[], max_length=100)
    replied_user: bool = False


class Reference(BaseModel):
    message_id: int
    channel_id: int | None = None
    fail_if_not_exists: bool = True


class Button(BaseModel):
    type: Literal[2]
    style: Literal[1, 2, 3, 4, 5]
    label: str = Field(min_length=1, max_length=80)
    custom_id: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    url: Annotated[str, Field(pattern="^https?://", max_length=512)] | None = None
    disabled: bool = False

    @model_validator(mode="after")
    def has_one_target(self) -> Self:
        is_link = self.style == 5
        if (bool(self.url), bool(self.custom_id)) != (is_link, not is_link):
            raise ValueError("a link button needs a url, and any other a custom_id")
        return self


class Row(BaseModel):
    type: Literal[1]
    components: list[Button] = Field(min_length=1, max_length=5)


class PollMedia(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    text: str = Field(min_length=1)


class PollAnswer(BaseModel):
    poll_media: PollMedia


class PollDraft(BaseModel):
    question: PollMedia
    answers: list[PollAnswer] = Field(min_length=1, max_length=10)
    duration: int = Field(24, ge=1, le=768)  # hours
    allow_multiselect: bool = False
    layout_type: Literal[1] = 1

    def opened(self) -> Poll:
        answers = [answer.poll_media.text for answer in self.answers]
        closes_at = time.time() + self.duration * 3600
        voters: list[list[int]] = [[] for _ in answers]
        return Poll(self.question.text, answers, voters, closes_at, self.allow_multiselect)

    @model_validator(mode="after")
    def within_limits(self) -> Self:
        if length(self.question.text) > 300:
            raise ValueError("a poll's question must be 300 or fewer in length")
        if any(length(answer.poll_media.text) > 55 for answer in self.answers):
            raise ValueError("a poll's answer must be 55 or fewer in length")
        return self


class AboutUpload(BaseModel):
    id: int  # its place among the uploads
    description: Annotated[str, Field(max_length=1024)] | None = None


class Draft(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    content: str | None = None
    embeds: Annotated[list[Json], Field(max_length=10)] | None = None
    allowed_mentions: AllowedMentions | None = None
    message_reference: Reference | None = None
    nonce: int | Annotated[str, Field(max_length=25)] | None = None
    enforce_nonce: bool = False
    components: Annotated[list[Row], Field(max_length=5)] | None = None
    attachments: list[AboutUpload] | None = None
    flags: int = 0
    poll: PollDraft | None = None

    def numbered_components(self) -> list[Json]:
        rows = [row.model_dump(exclude_none=True) for row in self.components or []]
        parts = [part for row in rows for part in (row, *row["components"])]
        for number, part in enumerate(parts, 1):
            part["id"] = number
        return rows

    @model_validator(mode="after")
    def within_limits(self) -> Self:
        if length(self.content or "") > LONGEST_CONTENT:
            raise ValueError(f"content must be {LONGEST_CONTENT} or fewer in length")
        ids = [b.custom_id for row in self.components or [] for b in row.components if b.custom_id]
        if len(set(ids)) < len(ids):
            raise ValueError("a component's custom id cannot be duplicated")
        total = 0
        for embed in self.embeds or []:
            fields = embed.get("fields") or []
            if len(fields) > 25:
                raise ValueError("an embed must have 25 or fewer fields")
            for part in [embed, embed.get("author") or {}, embed.get("footer") or {}, *fields]:
                for key, limit in EMBED_LIMITS.items():
                    total += (size := length(str(part.get(key) or "")))
                    if size > limit:
                        raise ValueError(f"an embed's {key} must be {limit} or fewer in length")
        if total > 6000:
            raise ValueError("embeds must be 6000 or fewer in length")
        return self
