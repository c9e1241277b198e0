"""Tells open sockets, in every web process, that a user's sessions may have ended."""

from apps.core.relay import relay


def topic_of(user_id: int) -> str:
    return f"user:{user_id}"


def announce_sign_out(user_id: int) -> None:
    relay.announce(topic_of(user_id))
