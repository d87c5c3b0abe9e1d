import asyncio
from contextlib import aclosing, closing

from pydantic import SecretStr

from scrubjay.bus.connection import Bus
from scrubjay.bus.listener import Listener
from tests.chaos.wire import Wire


async def test_a_gateway_that_is_cut_off_while_it_joins_the_bus_tries_again(rig):
    class CutOnce(Bus):
        attempts = 0

        async def declare_questions(self, channel):
            self.attempts += 1
            if self.attempts == 1:
                wire.cut()
            return await super().declare_questions(channel)

    with closing(Wire(rig.servers.settings.amqp_url.get_secret_value())) as wire:
        async with aclosing(CutOnce(rig.stack.settings.model_copy(update={"amqp_url": SecretStr(wire.url)}))) as bus:
            await asyncio.wait_for(Listener(bus, lambda _commit: asyncio.sleep(0)).join(), 60)
            assert bus.attempts == 2
            _, consumers = await bus.depth("messages", "live")
            assert consumers == 1
