"""Which addresses belong to a site: those of one origin, under one path."""

from dataclasses import dataclass
from typing import Self

from yarl import URL

from agents.scout.guard import LONGEST_LINK

SITEMAP_ENDINGS = (".xml", ".xml.gz")
PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".php", ".asp", ".aspx", ".jsp", *SITEMAP_ENDINGS)
# These are not worth a request. Anything else is judged by the type with which it comes.
OTHER_ENDINGS = (
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".mp3", ".mp4", ".webm"),
    *(".zip", ".gz", ".tgz", ".bz2", ".xz", ".tar", ".whl", ".jar", ".exe", ".dmg", ".epub"),
    *(".css", ".js", ".json", ".xml", ".woff", ".woff2"),
)


@dataclass(frozen=True)
class Scope:
    origin: URL
    path: str  # with no slash at its end

    @classmethod
    def around(cls, url: URL) -> Self:
        """A page or a sitemap stands for its folder."""
        is_a_file = url.path.lower().endswith(PAGE_ENDINGS)
        path = url.path.rpartition("/")[0] if is_a_file else url.path.rstrip("/")
        return cls(url.origin(), path)

    @property
    def name(self) -> str:
        return f"{self.origin.host_port_subcomponent}{self.path}"

    def holds(self, url: URL) -> bool:
        return self.is_at_origin(url) and f"{url.path}/".startswith(f"{self.path}/")

    def is_at_origin(self, url: URL) -> bool:
        ours = self.origin
        is_same = (url.scheme, url.host, url.port) == (ours.scheme, ours.host, ours.port)
        return is_same and not (url.user or url.password)

    def page_at(self, link: str) -> str | None:
        """The address under which that page is kept, or None if it is not one of this site's.

        A query is dropped, since a calendar or a search would have no end of them.
        """
        try:
            url = URL(link.strip())
            if not self.holds(url) or url.path.lower().endswith(OTHER_ENDINGS):
                return None
        except ValueError:
            return None
        address = str(self.origin.with_path(url.raw_path, encoded=True))
        is_plain = len(address) <= LONGEST_LINK and ".." not in url.path.split("/")
        return address if is_plain else None
