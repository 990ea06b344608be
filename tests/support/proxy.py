"""Bad Wi-Fi on loopback: a TCP proxy that delays, stalls and cuts."""

import asyncio
import ctypes
import random
import socket
import struct
import threading
from contextlib import suppress

from tests.support.services import free_port

_SO_ATTACH_FILTER = 26


class Proxy:
    def __init__(self, target_port, round_trip_ms=0, jitter=0.0):
        """Each direction takes half the round trip, give or take the share `jitter`."""
        self.port = free_port()
        self.round_trip_ms = round_trip_ms
        self._target_port = target_port
        self._jitter = jitter
        self._random = random.Random(1)
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._stopping = asyncio.Event()
        self._frozen = set()
        self._writers = set()

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(listening)))
        self._thread.start()
        listening.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def stall(self):
        """Hold every byte back, to be delivered in a burst by `flow`."""
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def flow(self):
        self._loop.call_soon_threadsafe(self._flowing.set)

    def freeze_open_connections(self):
        """They stay open and carry nothing ever again, as after a device has slept."""
        self._loop.call_soon_threadsafe(lambda: self._frozen.update(self._writers))

    def vanish(self):
        """The open connections stop even acknowledging, like a machine whose cable is pulled."""
        # A socket filter of one instruction, which keeps nothing of any packet. Linux only.
        drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))
        program = struct.pack("HP", 1, ctypes.addressof(drop_all))
        for writer in [each for each in self._writers.copy() if not each.is_closing()]:
            line = writer.get_extra_info("socket")
            line.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, program)

    def cut(self):
        self._loop.call_soon_threadsafe(lambda: [writer.close() for writer in self._writers])

    async def _serve(self, listening):
        self._loop = asyncio.get_running_loop()
        server = await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        listening.set()
        await self._stopping.wait()
        server.close()
        for writer in self._writers:
            writer.close()

    async def _connect(self, client_reader, client_writer):
        with suppress(OSError, asyncio.CancelledError):
            self._writers.add(client_writer)
            reader, writer = await asyncio.open_connection("127.0.0.1", self._target_port)
            self._writers.add(writer)
            await asyncio.gather(
                self._carry(client_reader, writer), self._carry(reader, client_writer)
            )
        client_writer.close()

    async def _carry(self, reader, writer):
        in_flight = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(in_flight, writer))
        with suppress(OSError):
            while data := await reader.read(65536):
                spread = self._random.uniform(1 - self._jitter, 1 + self._jitter)
                in_flight.put_nowait((self._loop.time() + self.round_trip_ms / 2000 * spread, data))
        in_flight.put_nowait((0, b""))
        await delivery

    async def _deliver(self, in_flight, writer):
        while True:
            due, data = await in_flight.get()
            await asyncio.sleep(due - self._loop.time())
            await self._flowing.wait()
            if writer in self._frozen:
                return
            if not data or writer.is_closing():
                writer.close()
                return
            writer.write(data)
