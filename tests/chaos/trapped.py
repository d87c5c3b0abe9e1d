"""`python trapped.py SERVICE raise|die`: the real worker, but any batch that mentions a landmine breaks it."""

import os
import runpy
import sys

from scrubjay.bus.consumer import Consumer

service, how = sys.argv[1:]
run = Consumer.run


async def run_trapped(consumer, stop):
    handle = consumer.handle

    async def trapped(batch):
        if "landmine" in repr(batch):
            if how == "die":
                os._exit(1)
            raise ZeroDivisionError("landmine")
        await handle(batch)

    consumer.handle = trapped
    await run(consumer, stop)


Consumer.run = run_trapped
runpy.run_module(f"scrubjay_{service}", run_name="__main__")
