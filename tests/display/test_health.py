import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from controller.display.feed import Feed
from controller.display.health import Monitor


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
