"""The real page over a table with no wires, for felts that a daemon is slow to set up."""

import json
import mimetypes
from dataclasses import asdict
from importlib.resources import files

from playwright.sync_api import expect

from controller.stored import codec
from controller.table.state import Refusal
from controller.view.day import day_view
from controller.view.notation import PLAIN
from controller.view.posted import posted_rules
from controller.view.preview import preview
from tests.browser import SCRIPTS, SIZES, QuickDisplay, misfits, resize

FEED = """window.EventSource = class {
    constructor() { window.feed = this }
    addEventListener(type, heard) { setInterval(heard, 500) }
    close() {}
}"""


class Stage(QuickDisplay):
    """Touches go to the pit's state machine. After acting on the pit yourself, call `show`."""

    def __init__(self, page, pit, notation=PLAIN):
        super().__init__(page)
        self.page, self.pit, self.notation = page, pit, notation
        page.add_init_script(path=SCRIPTS / "clock.js")
        page.add_init_script(FEED)
        page.route("**/*", self._answer)
        page.goto("http://localhost/#token=dealer")
        page.evaluate("feed.onopen()")
        self.show()
        expect(page.locator(".table")).to_be_visible()

    def show(self):
        self.page.evaluate("data => feed.onmessage({data})", json.dumps(self.pit.view))

    def fits(self):
        """At every size. It ends at the smallest."""
        self.show()
        self.page.locator("body:not([aria-busy])").wait_for()
        for name, size in reversed(SIZES.items()):
            resize(self.page, size)
            assert misfits(self.page) == [], name

    def _answer(self, route):
        path = route.request.url.removeprefix("http://localhost/")
        if not path.startswith("api/"):
            file = files("controller.display") / (path or "static/index.html")
            route.fulfill(body=file.read_bytes(), content_type=mimetypes.guess_type(file.name)[0])
            return
        try:
            route.fulfill(json=self._api(path[4:], route.request.post_data_json))
        except Refusal as refusal:
            route.fulfill(status=409, json={"error": str(refusal)})

    def _api(self, path, body):
        pit = self.pit
        match path:
            case "view":
                return pit.view
            case "notation":
                return asdict(self.notation)
            case "day":
                return day_view(pit.table)
            case "rules":
                return posted_rules(pit.table)
            case "preview":
                ruling = {"ms": 0, "by": "9", "reason": "preview", **body}
                return preview(pit.table, codec.decode(ruling, pit.table.setup.currency))
            case "command":
                act = pit.supervisor if body.pop("seen", None) else pit.dealer
                if refusal := pit.press() if body["do"] == "next" else act(**body):
                    raise Refusal(refusal)
                self.show()
        return {"token": "anyone", "idle_seconds": 120}
