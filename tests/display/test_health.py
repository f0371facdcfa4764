import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from controller import words
from controller.display.feed import Feed
from controller.display.health import Monitor, troubles


@pytest.mark.parametrize("message", [{}, {"alerts": ["The disk is full"], "stopped": True}])
def test_before_the_first_view_the_metrics_say_that_the_table_is_not_healthy(message):
    async def scrape():
        feed, app = Feed(), web.Application()
        feed.publish(message)
        app.add_routes(Monitor(feed).routes())
        async with TestClient(TestServer(app)) as client:
            response = await client.get("/metrics")
            return response.status, (await response.text()).splitlines()[-1:]

    assert asyncio.run(scrape()) == (200, ["tablectl_healthy 0.0"])


def test_a_lost_device_is_a_trouble_in_the_screen_s_words_whatever_the_daemon_s_release():
    first_release = {"alerts": [], "lost": ["shoe"]}
    assert troubles(first_release) == [words.DEVICE_LOST.format(device="shoe")]
    notes = [{"code": "device", "text": "It chatters"}, {"code": "count_due", "text": "Count"}]
    assert troubles(first_release | {"notes": notes}) == ["It chatters"]
