"""What the console's routes share. Each answers in a thread, since a search may be long."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

from aiohttp import web

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.files.schema import under

Answer: TypeAlias = Callable[[web.Request], web.Response]


class Answers:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.routes = catalog, web.RouteTableDef()

    def get(self, path: str) -> Callable[[Answer], Answer]:
        def register(answer: Answer) -> Answer:
            async def handle(request: web.Request) -> web.Response:
                with under():
                    return await asyncio.to_thread(answer, request)

            self.routes.get(path)(handle)
            return answer

        return register

    def search(self, request: web.Request, *own: str) -> Search:
        """`own` are the route's other parameters."""
        typed = {k: v for k, v in request.query.items() if v.strip() and k not in (*own, "format")}
        return Search.model_validate(typed)

    def download(self, content: bytes, kind: str, name: str, search: Search) -> web.Response:
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=content, content_type=kind, headers=headers)
