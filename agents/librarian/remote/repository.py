"""Checks a folder of a Git repository. Nothing is checked out, and no copy stays on disk."""

import asyncio
import hashlib
import mimetypes
import os
import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from subprocess import PIPE
from urllib.parse import quote

import psutil
from pydantic import BaseModel, ConfigDict, Field, field_validator
from yarl import URL

from agents.librarian.audience import GENERAL, LARGEST_ID
from agents.librarian.folder import HIDDEN
from agents.librarian.library import Entry, Library
from agents.librarian.reading import EDITION
from agents.librarian.remote import records
from agents.librarian.remote.page_text import PageReader
from agents.librarian.remote.records import MOST_PAGES, Page, Remote
from agents.librarian.tables import LOCK
from parley.agent import File
from parley.documents.document import LARGEST_FILE, Unreadable
from parley.errors import CallFailed
from parley.store.database import Database

CHECK_EVERY = 3600  # seconds
MOST_SECONDS = 300  # for one run of git
FILE_MODES = ("100644", "100755")  # not links, and not other repositories
FILE_PAGES = {"github.com": "blob", "gitlab.com": "-/blob"}  # where those hosts show a file
SCHEME_AND_USER = re.compile(r"^(\w+://)?([^/@]*@)?")


class Repository(BaseModel):
    """An entry of Librarian's option `repositories`."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    url: str = Field(min_length=1)
    folder: str = ""
    branch: str = ""  # or a tag
    link: str = ""  # under which the folder's files can be seen
    server: int = Field(default=GENERAL, ge=0, le=LARGEST_ID)

    @field_validator("url")
    @classmethod
    def _has_no_key(cls, url: str) -> str:
        if re.match(r"https?://[^/]*@", url, re.IGNORECASE):
            raise ValueError("leave out the user and the key, and give those to Git itself")
        return url

    @field_validator("folder")
    @classmethod
    def _plain_path(cls, folder: str) -> str:
        return "/".join(PurePosixPath(folder.replace("\\", "/").strip("/")).parts)

    @property
    def name(self) -> str:
        return "/".join(filter(None, [self._home, self.folder])) + f"@{self.branch}" * bool(
            self.branch
        )

    def link_to(self, path: str) -> str:
        """For a path within the folder. Empty if it is not known where people can see the file."""
        if self.link:
            return str(URL(f"{self.link.rstrip('/')}/{quote(path)}"))
        if page := FILE_PAGES.get(self._home.partition("/")[0]):
            within = PurePosixPath(self.branch or "HEAD", self.folder, path)
            return f"https://{self._home}/{page}/{quote(str(within))}"
        return ""

    @property
    def _home(self) -> str:
        """Such as github.com/ada/docs. A repository on this machine goes by its last name."""
        home = SCHEME_AND_USER.sub("", self.url).rstrip("/").removesuffix(".git")
        return home.rpartition("/")[2] if home.startswith("/") else home.replace(":", "/", 1)


@dataclass(frozen=True)
class RepositoryCheck:
    repository: Repository
    remote: Remote
    library: Library
    database: Database
    reader: PageReader

    async def run(self) -> None:
        """Raises CallFailed."""
        url, branch = self.repository.url, self.repository.branch
        heads = await _git("ls-remote", "--", url, branch or "HEAD")
        revision = f"{EDITION} {hashlib.sha256(heads).hexdigest()}"
        if revision != self.remote.revision:
            clone = await asyncio.to_thread(tempfile.mkdtemp, prefix="parley-")
            try:
                bare = "--bare", "--depth=1", "--filter=blob:none"
                await _git("clone", *bare, *[f"--branch={branch}"] * bool(branch), "--", url, clone)
                await self._update(clone)
            finally:
                await asyncio.to_thread(shutil.rmtree, clone, ignore_errors=True)
        pages = await self.database.read(partial(records.pages_of, remote=self.remote))
        remark = f"I read up to {MOST_PAGES:,} files." * (len(pages) >= MOST_PAGES)
        await self.database.transact(
            lambda c: records.finish(c, self.remote, CHECK_EVERY, remark, revision), LOCK
        )

    async def _update(self, clone: str) -> None:
        remote, write = self.remote, partial(self.database.transact, lock=LOCK)
        if not (blobs := await self._files(clone)):
            raise CallFailed("that folder is missing from the repository, or has no documents")
        known = await self.database.read(partial(records.pages_of, remote=remote))
        await write(
            lambda c: records.remove_pages(c, [p.id for p in known if p.address not in blobs])
        )
        await write(lambda c: records.add_pages(c, remote, blobs))
        pages = await self.database.read(partial(records.pages_of, remote=remote))
        changed = [page for page in pages if page.digest != self._digest(page, blobs[page.address])]
        if changed:  # or Git would ask the host for them one by one
            ids = "".join(f"{blobs[page.address]}\n" for page in changed).encode()
            fetch = "fetch", "--no-tags", "--filter=blob:none", "--stdin", "origin"
            await _git("-C", clone, "-c", "fetch.negotiationAlgorithm=noop", *fetch, given=ids)
        for page in changed:
            await self._read(clone, page, blobs[page.address])

    async def _files(self, clone: str) -> dict[str, str]:
        """The id of each document's contents, by its path within the folder."""
        folder = f"{self.repository.folder}/".lstrip("/")
        listing = await _git("-C", clone, "ls-tree", "-r", "-z", "HEAD", "--", folder or ".")
        return await asyncio.to_thread(_documents, listing.decode(errors="replace"), folder)

    async def _read(self, clone: str, page: Page, blob: str) -> None:
        entries: list[Entry] = []
        state = {"digest": self._digest(page, blob)}
        try:
            if int(await _git("-C", clone, "cat-file", "-s", blob)) > LARGEST_FILE:
                raise Unreadable(f"it is over {LARGEST_FILE // 10**6} MB")
            file = File(page.address, await _git("-C", clone, "cat-file", "blob", blob))
            entries = await self.reader.read_file(file, self.repository.link_to(page.address))
        except Unreadable as why:
            state = {"digest": "", "problem": str(why)}
        await self.database.transact(
            lambda c: records.keep(c, self.library, self.remote, page, entries, **state), LOCK
        )

    def _digest(self, page: Page, blob: str) -> str:
        return f"{EDITION} {blob} {self.repository.link_to(page.address)}"


def _documents(listing: str, folder: str) -> dict[str, str]:
    found = {}
    for line in filter(None, listing.split("\0")):
        about, _, path = line.partition("\t")
        (mode, _, blob), path = about.split(), path.removeprefix(folder)
        is_hidden = any(part.startswith(HIDDEN) for part in path.split("/"))
        is_picture = (mimetypes.guess_type(path)[0] or "").startswith("image/")
        if mode in FILE_MODES and not (is_hidden or is_picture):
            found[path] = blob
    return found


async def _git(*arguments: str, given: bytes = b"") -> bytes:
    """It has no terminal, so it cannot wait for a password. Raises CallFailed."""
    env = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    try:
        git = await asyncio.create_subprocess_exec(
            "git", *arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=env, start_new_session=True
        )
    except FileNotFoundError:
        raise CallFailed("Git is not installed") from None
    try:
        output, errors = await asyncio.wait_for(git.communicate(given), MOST_SECONDS)
    except TimeoutError:
        raise CallFailed(f"Git took over {MOST_SECONDS} seconds") from None
    finally:
        if git.returncode is None:
            with suppress(psutil.Error):
                for each in [*(root := psutil.Process(git.pid)).children(recursive=True), root]:
                    each.kill()
            await git.wait()
    if git.returncode:
        raise GitFailed(errors.decode(errors="replace").strip())
    return output


class GitFailed(CallFailed):
    """Git's own words are for the owner's log, since they may name paths and accounts."""

    def __init__(self, details: str) -> None:
        super().__init__("Git could not read it, and my owner's log says why")
        self.add_note(details[-1000:])
