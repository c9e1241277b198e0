"""Channels' layer on Redis, changed to wait for a message. It would look ten times a second."""

from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from redis.asyncio.client import PubSub

WAIT_SECONDS = 10


class WaitingRedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], _Connection):
            layer._shards = [_Connection(shard.host, layer) for shard in layer._shards]
        return layer


class _Connection(RedisSingleShardConnection):  # type: ignore[misc]
    def _ensure_redis(self) -> None:
        if self._redis is None:
            super()._ensure_redis()
            self._pubsub = _Subscription(self._redis.connection_pool)


class _Subscription(PubSub):
    async def get_message(
        self, ignore_subscribe_messages: bool = False, timeout: float | None = None
    ) -> Any:
        return await super().get_message(ignore_subscribe_messages, WAIT_SECONDS)
