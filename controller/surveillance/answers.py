"""What the console's routes share. Each answers in a thread, since a search may be long.

A route needn't think of sign-ins or of the console's log: visits.py sees to those.
"""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

from aiohttp import web

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search, Where
from controller.errors import CheckFailed
from controller.files.schema import under

Answer: TypeAlias = Callable[[web.Request], web.Response]

ABOUT = "about"  # request[ABOUT] = words has the console's log use those in place of the path
AT_ONCE = 8
INCOMPLETE = "Tablectl-Incomplete"  # a header


class Answers:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.routes = catalog, web.RouteTableDef()
        # Their own, so that slow searches hold up neither a sign-in nor the live feed.
        self._threads = ThreadPoolExecutor(AT_ONCE)

    def get(self, path: str) -> Callable[[Answer], Answer]:
        def register(answer: Answer) -> Answer:
            async def handle(request: web.Request) -> web.Response:
                was_behind = self.catalog.is_behind
                with under():
                    loop = asyncio.get_running_loop()
                    response = await loop.run_in_executor(self._threads, answer, request)
                if was_behind or self.catalog.is_behind:
                    # The pages have a banner that says so. A file or a sheet of paper has none.
                    if response.content_type != "application/json":
                        raise CheckFailed(
                            "The log is still being read: try again once that is done"
                        )
                    response.headers[INCOMPLETE] = "the log is still being read"
                return response

            self.routes.get(path)(handle)
            return answer

        return register

    def search(self, request: web.Request, *own: str) -> Search:
        """`own` are the route's other parameters."""
        typed = {k: v for k, v in request.query.items() if v.strip() and k not in (*own, "format")}
        return Search.model_validate(typed)

    def download(
        self, content: bytes, kind: str, name: str, search: Search, *, whole: bool = False
    ) -> web.Response:
        """The file's name has the table's, and says if the log lacks anything.

        That is left unsaid for content that is `whole` whatever else is damaged.
        """
        mark = "INCOMPLETE-" if not whole and self.catalog.lacking(search) else ""
        name = re.sub(r"[^\w.-]", "_", f"{self._table(search)}-{mark}{name}", flags=re.ASCII)
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=content, content_type=kind, headers=headers)

    def _table(self, search: Search) -> str:
        where = self.catalog.scope(search, Where())
        sql = f"SELECT DISTINCT l.name FROM logs l WHERE {where.sql} LIMIT 2"
        names = [name for (name,) in self.catalog.select(sql, where.values)]
        return str(names[0]) if len(names) == 1 else search.table or "floor"
