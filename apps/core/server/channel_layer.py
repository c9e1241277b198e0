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
    _pubsub: PubSub

    def _ensure_redis(self) -> None:
        super()._ensure_redis()
        if not isinstance(self._pubsub, _Subscription):
            self._pubsub = _Subscription(self._redis.connection_pool)


class _Subscription(PubSub):
    async def get_message(self, *args: Any, **options: Any) -> Any:
        return await super().get_message(*args, **options | {"timeout": WAIT_SECONDS})
