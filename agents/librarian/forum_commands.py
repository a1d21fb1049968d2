"""/forum, with which moderators run a help forum, and /post, which is also under each answer."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from agents.librarian.answer_commands import answer_form
from agents.librarian.desk_text import plain
from agents.librarian.forums import Forum, Forums
from agents.librarian.saved_answers import LONGEST_ANSWER
from parley.agent import SMALL_PRINT, Button, Reply
from parley.commands import Command, Form, Invocation, Parameter
from parley.errors import CallFailed, Outage
from parley.posts import HelpPost, Posts
from parley.store import Store
from parley.store.gaps import LONGEST_QUESTION

USUAL_TAG = "Solved"
MOST_CALLS, CALLING_WINDOW = 3, 3600  # for people, by one member in so many seconds
LONGEST_IN_A_SUMMARY = 400  # characters, of the question and of the answer

Outcome = Reply | Form


@dataclass(frozen=True)
class Subject:
    """The post on which a command was used."""

    forum: Forum
    id: int
    post: HelpPost


class ForumCommands:
    def __init__(
        self, agent: str, store: Store, forums: Forums, on_change: Callable[[], Awaitable[None]]
    ) -> None:
        self._agent = agent
        self._store = store
        self._forums = forums
        self._on_change = on_change
        self._calls: list[tuple[float, int]] = []  # the recent ones, each with who made it

    def commands(self) -> list[Command]:
        def command(
            name: str, about: str, run: Callable[[Invocation, Posts], Awaitable[Outcome]]
        ) -> partial[Command]:
            is_moderators = name.startswith("forum")
            return partial(
                Command, name, about, partial(_using_posts, run), moderators_only=is_moderators
            )

        channel = Parameter("channel", "A forum, or a text channel", "channel")
        role = Parameter("role", "Who is pinged when someone needs a person", "role")
        tag = Parameter("tag", f"For solved posts. By default, {USUAL_TAG}", required=False)
        return [
            command("forum on", "Answer new posts from the library", self._on)(
                [channel, role, tag]
            ),
            command("forum off", "Stop answering new posts there", self._off)([channel]),
            command("forum list", "List where I answer new posts", self._list)(),
            command("forum save", "Save this post's answer for others", self._save)(
                opens_form=True
            ),
            command("post solved", "Mark your post as solved", self._solved)(),
            command("post person", "Call a person to your post", self._person)(),
        ]

    async def _on(self, call: Invocation, posts: Posts) -> Reply:
        id, role_id = call.arguments["channel"], call.arguments["role"]
        if not await call.readable(id):  # first, since a refusal below may name its tags
            raise CallFailed("That is not a forum or a text channel that you may read.")
        tag_id = await posts.check(id, role_id, call.arguments.get("tag", USUAL_TAG))
        await self._forums.add(Forum(id, call.place.server_id or 0, role_id, tag_id, time.time()))
        await self._on_change()
        what = "post" if tag_id else "message that is to nobody in particular"
        return Reply(
            f"In <#{id}>, I now answer each new {what}, if the library has an answer. "
            "Otherwise I say nothing, and the question goes to `/gaps`."
        )

    async def _off(self, call: Invocation, _: Posts) -> Reply:
        id = call.arguments["channel"]
        if not await self._forums.remove(call.place.server_id or 0, id):
            return Reply(f"I was not answering posts in <#{id}>. `/forum list` shows where I am.")
        await self._on_change()
        return Reply(f"In <#{id}>, I now answer only when I am mentioned.")

    async def _list(self, call: Invocation, _: Posts) -> Reply:
        chosen = await self._forums.listed(server_id=call.place.server_id or 0)
        seen = [f"<#{each.channel_id}>" for each in chosen if await call.readable(each.channel_id)]
        none = "I answer no posts unasked. Choose a forum with `/forum on`."
        return Reply(f"I answer new posts in {', '.join(seen)}." if seen else none)

    async def _solved(self, call: Invocation, posts: Posts) -> Reply:
        subject = await self._subject(call, posts)
        await posts.mark_solved(subject.forum.channel_id, subject.id, subject.forum.tag_id)
        if "post" in call.arguments and not await self._forums.is_handed_over(subject.id):
            await self._vote(call, subject, is_helpful=True)  # the button is under the answer
        save = Button("Save as answer", "forum save", {"post": subject.id})
        return Reply("I have marked the post as solved.", buttons=[save] * call.asker.is_moderator)

    async def _person(self, call: Invocation, posts: Posts) -> Reply:
        subject = await self._subject(call, posts)
        id, forum = subject.id, subject.forum
        if await self._forums.is_handed_over(id):
            return Reply(f"I have called people to <#{id}> already, and do that only once.")
        self._calls = [each for each in self._calls if each[0] > time.time() - CALLING_WINDOW]
        made = sum(person_id == call.asker.id for _, person_id in self._calls)
        if made >= MOST_CALLS and not call.asker.is_moderator:
            return Reply(f"You have called people {MOST_CALLS} times this hour. Try again later.")
        summary, is_first = (
            await self._summary(call, subject),
            await self._forums.begin_handover(id),
        )
        await posts.call_role(forum.channel_id, id, forum.role_id, summary, not is_first)
        await self._forums.end_handover(id)
        await self._vote(call, subject, is_helpful=False)
        self._calls.append((time.time(), call.asker.id))
        return Reply(f"I have called people to <#{id}>.")

    async def _save(self, call: Invocation, posts: Posts) -> Form:
        """The form begins with what the last helper wrote, or else with this agent's answer."""
        subject = await self._subject(call, posts)
        post = subject.post
        helpers = [each.author_id for each in post.replies if not each.is_askers]
        author_id = helpers[-1] if helpers else 0
        text = "\n".join(each.text for each in post.replies if each.author_id == author_id)
        text = text or await self._own_answer(subject.id)
        if not text:  # the asker may have found it out alone
            author_id, text = post.asker_id, "\n".join(each.text for each in post.replies)
        arguments = {"by": author_id, "for": post.asker_id}
        if gap := await self._store.gaps.of_run(self._agent, subject.id):
            arguments["gap"] = gap.id
        question = " ".join(post.question.split())[:LONGEST_QUESTION]
        form = "Save this post's answer", [question], text[:LONGEST_ANSWER], arguments
        return answer_form(*form, call.place.private_to)

    async def _subject(self, call: Invocation, posts: Posts) -> Subject:
        """A button names its post. A typed command is about the thread that it is in."""
        place = call.place
        id = call.arguments.get("post") or (place.parent_id and place.channel_id)
        found = await self._forums.listed(channel_id=place.parent_id or place.channel_id)
        if not (id and found):
            raise CallFailed("That works only within a post of a help forum.")
        post = await posts.read(found[0].channel_id, id)
        if call.asker.id != post.asker_id and not call.asker.is_moderator:
            raise CallFailed("Only the post's author or a moderator can do that.")
        if post.is_locked and not call.asker.is_moderator:  # Manage Threads would let us in
            raise CallFailed("A moderator has locked that post.")
        return Subject(found[0], id, post)

    async def _summary(self, call: Invocation, subject: Subject) -> str:
        """Code writes it, so people can be called while the model is down or a limit is spent."""
        before_quotes = (await self._own_answer(subject.id)).partition("\n> ")[0]
        answer = plain(before_quotes, LONGEST_IN_A_SUMMARY)
        question = plain(subject.post.question.replace("\n", " / ", 1), LONGEST_IN_A_SUMMARY)
        lines = [
            f"{plain(call.asker.name)} asks for a person.",
            f"**Question:** {question}",
            f"**My answer, which was not enough:** {answer}" if answer else "I gave no answer.",
            "-# I stay out of this thread unless someone mentions me.",
        ]
        return "\n".join(lines)

    async def _vote(self, call: Invocation, subject: Subject, is_helpful: bool) -> None:
        if await self._own_answer(subject.id):
            votes = self._store.votes
            await votes.cast(self._agent, subject.id, call.asker.id, is_helpful, call.place)

    async def _own_answer(self, post_id: int) -> str:
        reply = await self._store.runs.outcome(self._agent, post_id)
        return (
            SMALL_PRINT.sub("", reply.text).strip() if reply and reply.status == "answered" else ""
        )


async def _using_posts(
    run: Callable[[Invocation, Posts], Awaitable[Outcome]], call: Invocation
) -> Outcome:
    if not call.posts:
        return Reply("That command works only in a server.")
    try:
        return await run(call, call.posts)
    except CallFailed as why:
        return Reply(str(why))
    except Outage:
        return Reply("I cannot reach Discord or my store just now. Please try again in a minute.")
