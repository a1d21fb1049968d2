"""A site on loopback that serves what a test gives it."""

from aiohttp import web


def article(title, *paragraphs):
    body = "".join(f"<p>{text}</p>" for text in paragraphs)
    return (
        f"<html><head><title>{title}</title></head><body>"
        '<nav><a href="/">Home</a> <a href="/shop">Buy our mugs</a></nav>'
        f"<article><h1>{title}</h1>{body}</article>"
        "<footer>All rights reserved</footer></body></html>"
    )


class Website:
    """A page is HTML, or an aiohttp handler."""

    def __init__(self):
        self.pages = {}
        self.requests = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/{path:.*}", self._serve)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.host = f"127.0.0.1:{self.port}"
        self.url = f"http://{self.host}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def add(self, path, **response):
        async def handler(request):
            return web.Response(**response)

        self.pages[path] = handler
        return self.url + path

    def redirect(self, path, to):
        return self.add(path, status=302, headers={"Location": to})

    async def _serve(self, request):
        self.requests.append(request)
        page = self.pages.get(request.path)
        if isinstance(page, str):
            return web.Response(text=page, content_type="text/html")
        return await page(request) if page else web.Response(status=404)
