"""`python -m scrubjay_gateway`."""

import asyncio

import uvicorn

from scrubjay import service
from scrubjay.settings import Settings
from scrubjay_gateway import metrics, proxy
from scrubjay_gateway.app import create_app
from scrubjay_gateway.protocol import BoundedHeads
from scrubjay_store.facade import Store


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    app = create_app(settings.allowed_origins)
    app.state.store = store = Store(settings, metrics.count_commit)
    config = uvicorn.Config(
        app,
        host=settings.host,
        port=settings.port,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        http=BoundedHeads,
        ws="none",
        # Longer than load balancers and client pools keep an idle connection, so that they close it first.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=service.GRACE_SECONDS - 2,
    )
    async with store.running(), proxy.serving(app, settings):
        # uvicorn takes over the signals while it serves.
        if not stop.is_set():
            await uvicorn.Server(config).serve()


if __name__ == "__main__":
    service.run("gateway", serve)
