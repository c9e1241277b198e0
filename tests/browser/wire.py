"""A relay between the browser and the test server, which can be slowed, muted and cut."""

import asyncio
import re
from contextlib import contextmanager, suppress
from threading import Thread
from urllib.parse import urlsplit


class Wire:
    def __init__(self, site, loop):
        self.port, self.loop = urlsplit(site.url).port, loop
        self.delay = 0
        self.down = self.stalled = self.refuses_sockets = False
        self.audible = asyncio.Event()
        self.audible.set()
        self.writers = set()
        # Every byte that has passed each way, and each request, as "GET /path".
        self.sent = self.received = 0
        self.requests = []

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(30)

    def mute(self):
        """Holds back the server's replies."""
        self.loop.call_soon_threadsafe(self.audible.clear)

    def stall(self):
        """Holds back requests too, while every connection stays open."""
        self.stalled = True
        self.mute()

    def cut(self):
        """Breaks every connection, losing what was on its way, and refuses new ones."""

        async def abort():
            self.down = True
            for writer in self.writers:
                writer.transport.abort()
            self.audible.set()

        self.run(abort())

    def restore(self):
        self.down = self.stalled = False
        self.loop.call_soon_threadsafe(self.audible.set)

    async def join(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self.writers |= {to_browser, to_server}
        await asyncio.gather(
            self.carry(from_browser, to_server, replies=False),
            self.carry(from_server, to_browser, replies=True),
        )

    async def carry(self, reader, writer, *, replies):
        with suppress(OSError):
            while (data := await reader.read(65_536)) and not self.down:
                if self.refuses_sockets and data.startswith(b"GET /ws/"):
                    break
                if replies or self.stalled:
                    await asyncio.sleep(self.delay)
                    await self.audible.wait()
                if not writer.is_closing():
                    self.count(data, replies=replies)
                    writer.write(data)
        writer.close()

    def count(self, data, *, replies):
        if replies:
            self.received += len(data)
            return
        self.sent += len(data)
        if request := re.match(rb"([A-Z]+ /\S*) HTTP/1", data):
            self.requests.append(request[1].decode())


@contextmanager
def wire_to(site):
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    wire = Wire(site, loop)
    server = wire.run(asyncio.start_server(wire.join, "127.0.0.1", 0))
    wire.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def close():
        server.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    try:
        yield wire
    finally:
        wire.cut()
        wire.run(close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
