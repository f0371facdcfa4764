"""Ten browsers on a console's live page, until standard input closes.

They run at the lowest priority, because a casino's browsers don't share the table's processor.
"""

import os
import sys

from playwright.sync_api import expect

from tests.browser import chromium
from tests.console import sign_in

if __name__ == "__main__":
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    with chromium() as browser:
        pages = [browser.new_page() for _ in range(10)]
        for page in pages:
            sign_in(page, int(sys.argv[1]))
            expect(page.locator(".table")).to_be_visible()
        print("watching", flush=True)
        last_round = sys.stdin.read()
        for page in pages:  # a browser that had dropped off would have been no load
            expect(page.locator(".table")).to_contain_text(f"Round {last_round}")
