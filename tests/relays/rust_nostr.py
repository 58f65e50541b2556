"""Runs rust-nostr's relay at the address and the port that are given."""

import asyncio
import sys

from nostr_sdk import LocalRelayBuilder


async def main():
    relay = LocalRelayBuilder().addr(sys.argv[1]).port(int(sys.argv[2])).build()
    await relay.run()
    await asyncio.Event().wait()


asyncio.run(main())
