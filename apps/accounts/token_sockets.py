"""What holds on every socket that is opened with a token, whatever its consumer checks."""

from apps.accounts.bearers import offers_token, read_only_refusal
from apps.accounts.players import player_of_socket
from apps.accounts.socket_sessions import run_while_current
from apps.core.refusals import Refusal
from apps.core.relay import Viewer
from apps.core.server import threads
from apps.core.server.asgi_middleware import Application, Receive, Scope, Send, send_refusal
from apps.core.server.sockets import Socket


def admit_tokens(consumer: type[Socket]) -> Application:
    """A token that only reads opens only a `Viewer`. A socket closes when its token ends."""
    application: Application = consumer.as_asgi()
    # The bare class only says that there is no such socket.
    only_reads = consumer is Socket or issubclass(consumer, Viewer)

    async def admitted(scope: Scope, receive: Receive, send: Send) -> None:
        if not offers_token(scope):
            return await application(scope, receive, send)
        try:
            player = await threads.TABLES.run(player_of_socket, scope)
            if player.reads_only and not only_reads:
                raise read_only_refusal()
        except Refusal as refusal:
            return await send_refusal(scope, send, refusal)
        return await run_while_current(application, scope, receive, send, player)

    return admitted
