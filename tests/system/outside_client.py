"""Plays a game over WebSocket with a library that is not ours, and prints each message."""
import asyncio
import ssl
import sys

import websockets


async def main(url, *authority):
    async with websockets.connect(url, ssl=ssl.create_default_context(cafile=authority[0]) if authority else None) as link:
        await (await link.ping(b"there?"))
        await link.send(['{"type":"play",\n', '"opponent":"computer"}'])
        await link.send("2 2")
        await link.send("quit")
        async for message in link:
            print(message)
        print("closed with", link.close_code)

asyncio.run(main(*sys.argv[1:]))
