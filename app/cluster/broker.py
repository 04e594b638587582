"""Every Redis command of the shared queue. Web nodes and workers both go through it.

The jobs are the entries of one stream, which workers read as one consumer group. Redis hands each entry to one worker,
and knows how long ago that worker last claimed it. Beside its entry, each job has a small hash: its state.
"""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from pydantic import SecretStr
from redis import RedisError, ResponseError
from redis.asyncio import ConnectionPool, Redis

from app.errors import SetupError

OLDEST_REDIS = (6, 2)
BEAT_SECONDS = 2
RETRY_SECONDS = 1
WAIT_MILLISECONDS = 1000
"""How long a worker waits for a new job before it looks for an abandoned one again."""
SILENCE_SECONDS = 10
"""A worker that shows no sign of life for this long is taken for dead, and loses its jobs."""
STATE_SECONDS = 3600
"""How long a job's state outlives the last web node that followed it."""
REPORT_SECONDS = 30

STREAM = "paperkata:jobs"
STATE = "paperkata:state:"
WORKER = "paperkata:worker:"
NEWS = "paperkata:news"
# All workers share one consumer's name, so a dead worker leaves no consumer behind.
GROUP = CONSUMER = "workers"

# A script is atomic, so two nodes that offer the same job add it once. Redis may have evicted either of the keys.
_OFFER = """
local stream, state, name, job, seconds = KEYS[1], KEYS[2], unpack(ARGV)
local entry, delivery, report = unpack(redis.call('HMGET', state, 'entry', 'delivery', 'report'))
if report then return {0, delivery, report} end
local missing = not entry or #redis.call('XRANGE', stream, entry, entry) == 0
if missing then
    delivery = 0
    redis.call('HSET', state, 'entry', redis.call('XADD', stream, '*', 'name', name, 'job', job), 'delivery', 0)
end
redis.call('EXPIRE', state, seconds)
return {missing and 1 or 0, delivery, false}
"""
# A full Redis lets a script go on if its first write adds nothing. So the queue can still empty.
_FINISH = """
local stream, state, group, entry, delivery, report, seconds, channel, name = KEYS[1], KEYS[2], unpack(ARGV)
redis.call('XACK', stream, group, entry)
redis.call('XDEL', stream, entry)
redis.call('HSET', state, 'delivery', delivery, 'report', report)
redis.call('EXPIRE', state, seconds)
redis.call('PUBLISH', channel, name)
"""


@dataclass(frozen=True)
class State:
    added: bool
    """Whether this offer put the job into the queue."""
    delivery: int
    """The number of the delivery that a judge last started, or 0 while the job waits."""
    report: str | None


@dataclass(frozen=True)
class Delivery:
    """A job in a worker's hands."""

    entry: str
    name: str
    job: str
    number: int
    """1, plus the number of workers that have fallen silent over this job."""


class Broker:
    """Any method may raise RedisError."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._offer = redis.register_script(_OFFER)
        self._finish = redis.register_script(_FINISH)

    async def offer(self, name: str, job: str) -> State:
        """Adds the job, unless one of this name is waiting, being graded, or has just ended."""
        added, delivery, report = await self._offer([STREAM, STATE + name], [name, job, STATE_SECONDS])
        return State(bool(added), int(delivery), report)

    async def news(self) -> AsyncIterator[str]:
        """The name of each job that starts or ends. Redis keeps no news for a listener who was away."""
        async with self._redis.pubsub(ignore_subscribe_messages=True) as channel:
            await channel.subscribe(NEWS)
            while True:
                _heed_cancellation()
                if message := await channel.get_message(timeout=BEAT_SECONDS):
                    yield message["data"]

    async def workers(self) -> dict[str, int]:
        """Each live worker's slots."""
        keys = [key async for key in self._redis.scan_iter(f"{WORKER}*", count=1000)]
        slots = await self._redis.mget(keys) if keys else []
        return {key: int(count) for key, count in zip(keys, slots, strict=True) if count}

    async def take(self) -> Delivery | None:
        """A job whose worker has fallen silent, or else the oldest that waits."""
        try:
            return await self._take_abandoned() or await self._take_new()
        except ResponseError as error:
            # These two mean that the stream is new, or has just been lost.
            if not str(error).startswith(("NOGROUP", "UNBLOCKED")):
                raise
        try:
            await self._redis.xgroup_create(STREAM, GROUP, id="0", mkstream=True)
        except ResponseError as error:
            # Another worker was quicker.
            if not str(error).startswith("BUSYGROUP"):
                raise
        return None

    async def start(self, delivery: Delivery) -> None:
        async with self._redis.pipeline() as commands:
            commands.hset(STATE + delivery.name, "delivery", str(delivery.number))
            commands.expire(STATE + delivery.name, STATE_SECONDS)
            commands.publish(NEWS, delivery.name)
            await commands.execute()

    async def finish(self, delivery: Delivery, report: str) -> None:
        await self._finish(
            [STREAM, STATE + delivery.name],
            [GROUP, delivery.entry, delivery.number, report, REPORT_SECONDS, NEWS, delivery.name],
        )

    async def hand_back(self, delivery: Delivery) -> None:
        """Makes the job look abandoned, so that the next free worker takes it. This delivery is not counted."""
        idle, count = SILENCE_SECONDS * 1000, delivery.number - 1
        await self._redis.xclaim(STREAM, GROUP, CONSUMER, 0, [delivery.entry], idle=idle, retrycount=count, justid=True)

    async def beat(self, worker: str, slots: int, held: Collection[Delivery]) -> None:
        """A worker's sign of life, for itself and for the jobs that it holds."""
        if held:
            # If the stream has been lost, there is nothing to keep.
            with suppress(ResponseError):
                await self._redis.xclaim(STREAM, GROUP, CONSUMER, 0, [each.entry for each in held], justid=True)
        await self._redis.set(WORKER + worker, slots, ex=SILENCE_SECONDS)

    async def leave(self, worker: str) -> None:
        await self._redis.delete(WORKER + worker)

    async def _take_abandoned(self) -> Delivery | None:
        idle = SILENCE_SECONDS * 1000
        for pending in await self._redis.xpending_range(STREAM, GROUP, "-", "+", count=1, idle=idle):
            # Of two workers that try this together, only the first still finds the entry idle.
            for entry, fields in await self._redis.xclaim(STREAM, GROUP, CONSUMER, idle, [pending["message_id"]]):
                return Delivery(entry, fields["name"], fields["job"], pending["times_delivered"] + 1)
        return None

    async def _take_new(self) -> Delivery | None:
        read = await self._redis.xreadgroup(GROUP, CONSUMER, {STREAM: ">"}, count=1, block=WAIT_MILLISECONDS)
        for _, [(entry, fields)] in read:
            return Delivery(entry, fields["name"], fields["job"], 1)
        return None


@asynccontextmanager
async def open_broker(url: SecretStr) -> AsyncIterator[Broker]:
    try:
        pool = ConnectionPool.from_url(url.get_secret_value(), socket_timeout=SILENCE_SECONDS)
        # These decide the form of the replies, so no option in the URL may change them.
        pool.connection_kwargs.update(protocol=2, decode_responses=True)
        redis = Redis.from_pool(pool)
        version = str((await redis.info("server"))["redis_version"])
    # A mistyped option in the URL gives one of the last two.
    except (RedisError, TypeError, ValueError) as error:
        raise SetupError(f"Cannot use the queue of PAPERKATA_QUEUE_URL: {error}") from error
    try:
        if tuple(map(int, version.split("."))) < OLDEST_REDIS:
            raise SetupError(f"The queue of PAPERKATA_QUEUE_URL is Redis {version}. Use 6.2 or newer, or Valkey.")
        yield Broker(redis)
    finally:
        await redis.aclose()


async def pause(seconds: float, until: asyncio.Event | None = None) -> None:
    """The sleep for a loop that talks to Redis. Setting the event cuts it short."""
    _heed_cancellation()
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await (until or asyncio.Event()).wait()


def _heed_cancellation() -> None:
    """The Redis client sends through `asyncio.wait_for`, which on Python 3.11 can swallow a cancellation."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
