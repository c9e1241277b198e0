"""Bare `websockets`: whatever one client sends, it broadcasts to all the others."""

import sys

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve

viewers: set[ServerConnection] = set()


async def handle(connection: ServerConnection) -> None:
    await connection.send("{}")
    if connection.request and connection.request.path == "/ws/source/":
        async for message in connection:
            broadcast(viewers, message)
    else:
        viewers.add(connection)
        await connection.wait_closed()


async def main(port: int) -> None:
    async with serve(handle, "127.0.0.1", port, compression=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
