"""Turns a request's voice messages and audio files into its text, for every kind of agent."""

from dataclasses import replace

from bots.outbound.splitting import shorten
from parley.agent import Reply, Request
from parley.errors import CallFailed
from parley.speech import Transcriber, is_recording

MOST_RECORDINGS = 3


async def listen(request: Request, transcriber: Transcriber) -> tuple[Request, str]:
    """The request as if it had been typed, and the words that were heard. Raises CallFailed."""
    if not (recordings := list(filter(is_recording, request.files))):
        return request, ""
    if len(recordings) > MOST_RECORDINGS:
        raise CallFailed(f"I listen to up to {MOST_RECORDINGS} recordings in one message.")
    parts = [await transcriber.transcribe(recording, request.budget) for recording in recordings]
    if not (heard := "\n".join(parts).strip()):
        raise CallFailed("I heard no words in that recording.")
    others = [file for file in request.files if file not in recordings]
    return replace(request, text=f"{request.text}\n{heard}".strip(), files=others), heard


def with_heard(reply: Reply, heard: str) -> Reply:
    """Lets the speaker see whether they were misheard."""
    note = f"-# I heard: {shorten(' '.join(heard.split()), 300)}"
    return replace(reply, text=f"{reply.text}\n{note}") if heard else reply
