"""News between nodes, through Redis. None of it is needed for the text: the log has that."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable, Collection
from enum import IntEnum

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from coscribe.sync import wire

EVERYONE = "all"
"""The subject that every node listens to. The others are documents' ids."""
_PREFIX = "coscribe:"
_MOST_QUEUED = 10_000
_RETRY_SECONDS, _LISTEN_SECONDS, _TIMEOUT_SECONDS = 0.5, 0.05, 5

logger = logging.getLogger(__name__)


class News(IntEnum):
    COMMITTED, PRESENCE, WHO_IS_THERE, FRAME, ACCESS, PRIVATE_FRAME = range(6)


def _client(url: str) -> Redis:
    return Redis.from_url(
        url,
        socket_connect_timeout=_TIMEOUT_SECONDS,
        socket_timeout=_TIMEOUT_SECONDS,
        health_check_interval=_TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )


async def answers(url: str) -> bool:
    try:
        async with _client(url) as redis:
            return bool(await redis.ping())
    except (RedisError, OSError):
        return False


class Relay:
    def __init__(
        self,
        url: str,
        subjects: Callable[[], Collection[str]],
        on_news: Callable[[str, News, wire.Reader], None],
        on_listening: Callable[[str], None],
    ) -> None:
        """`on_listening` is told of each subject that it starts to hear, again after a break."""
        self._redis = _client(url)
        self._subjects, self._on_news, self._on_listening = subjects, on_news, on_listening
        self._node = secrets.token_bytes(8)
        self._outbox: deque[tuple[str, bytes]] = deque(maxlen=_MOST_QUEUED)
        self._stirred = asyncio.Event()
        self._broken: set[str] = set()

    @property
    def is_failing(self) -> bool:
        return bool(self._broken)

    def publish(self, subject: str, news: News, *parts: int | bytes | str) -> None:
        """Never waits, and never fails."""
        self._outbox.append((_PREFIX + subject, wire.encode(self._node, news, *parts)))
        self._stirred.set()

    async def keep_sending(self) -> None:
        while await self._stirred.wait():
            self._stirred.clear()
            if not await self._send():
                await asyncio.sleep(_RETRY_SECONDS)

    async def keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except (RedisError, OSError) as error:
                self._complain("listening", error)
                await asyncio.sleep(_RETRY_SECONDS)

    async def close(self) -> None:
        await self._send()
        await self._redis.aclose()

    async def _send(self) -> bool:
        pipeline = self._redis.pipeline(transaction=False)
        while self._outbox:
            pipeline.publish(*self._outbox.popleft())
        try:
            await pipeline.execute()
        except (RedisError, OSError) as error:
            self._complain("sending", error)
            return False
        self._broken.discard("sending")
        return True

    async def _listen(self) -> None:
        heard: set[str] = set()
        checked, clock = float("-inf"), asyncio.get_running_loop().time
        async with self._redis.pubsub() as channel:
            while True:
                if clock() - checked >= _LISTEN_SECONDS:
                    checked, wanted = clock(), {EVERYONE, *self._subjects()}
                    if wanted - heard:
                        await channel.subscribe(*(_PREFIX + each for each in wanted - heard))
                    if heard - wanted:
                        await channel.unsubscribe(*(_PREFIX + each for each in heard - wanted))
                    heard = wanted
                if message := await channel.get_message(timeout=_LISTEN_SECONDS):
                    self._hear(message["type"], message["channel"], message["data"])

    def _hear(self, kind: str, channel: bytes, data: bytes) -> None:
        subject = channel.decode().removeprefix(_PREFIX)
        if kind == "subscribe":
            self._broken.clear()
            self._on_listening(subject)
        elif kind == "message":
            reader = wire.Reader(data)
            try:
                if reader.block() != self._node:
                    self._on_news(subject, News(reader.number()), reader)
            except (wire.Refused, ValueError):
                logger.error("A message in Redis is not from this release, and is ignored")

    def _complain(self, way: str, error: Exception) -> None:
        if not self._broken:
            logger.error("Redis cannot be reached, so nodes only poll the log: %s", error)
        self._broken.add(way)
