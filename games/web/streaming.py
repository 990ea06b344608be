from collections.abc import AsyncIterator, Generator
from typing import AnyStr

from asgiref.sync import sync_to_async


async def streamed(chunks: Generator[AnyStr]) -> AsyncIterator[AnyStr]:
    """Wraps a generator for streaming. Under ASGI, Django would read all of it before sending."""

    @sync_to_async
    def next_chunk() -> AnyStr | None:
        return next(chunks, None)

    try:
        while (chunk := await next_chunk()) is not None:
            yield chunk
    finally:
        await sync_to_async(chunks.close)()
