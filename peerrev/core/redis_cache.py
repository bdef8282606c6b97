import logging
import time
from collections.abc import Callable
from typing import Any, ClassVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis.backoff import NoBackoff
from redis.exceptions import RedisError
from redis.retry import Retry

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 5
_IMPATIENT = {"socket_connect_timeout": 1, "socket_timeout": 1, "retry": Retry(NoBackoff(), 1)}


def _or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.next_try:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                ForgivingRedisCache.next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
                logger.warning("Redis is not answering, so rate limits are kept in this process: %s", error)
        return getattr(self.memory, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """Nothing in Redis has to last. While it is down, each process counts rate limits for itself."""

    next_try: ClassVar[float] = 0

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params | {"OPTIONS": _IMPATIENT})
        self.memory = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    def is_answering(self) -> bool:
        self.get("probe")
        return time.monotonic() >= ForgivingRedisCache.next_try

    add = _or_in_memory("add")
    get = _or_in_memory("get")
    set = _or_in_memory("set")
    incr = _or_in_memory("incr")
    delete = _or_in_memory("delete")
