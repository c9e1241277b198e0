"""The one place where a private site refuses sockets, and closes those whose sign-in has ended."""

from django.conf import settings

from apps.accounts.players import player_of_socket
from apps.accounts.socket_sessions import run_while_current
from apps.core.refusals import Refusal
from apps.core.server import threads
from apps.core.server.asgi_middleware import Application, Receive, Scope, Send, send_refusal
from apps.gate.refusal import private_site


def keep_out_strangers(application: Application) -> Application:
    async def gate(scope: Scope, receive: Receive, send: Send) -> None:
        if not settings.PRIVATE:
            return await application(scope, receive, send)
        try:
            player = await threads.TABLES.run(player_of_socket, scope)
            if player.user_id is None:
                raise private_site()
        except Refusal as refusal:
            return await send_refusal(scope, send, refusal)
        return await run_while_current(application, scope, receive, send, player)

    return gate
