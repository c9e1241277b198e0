import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, which Django must load first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from apps.club.body_limit import most_bytes  # noqa: E402
from apps.core.relay import relay  # noqa: E402
from apps.core.server.asgi_middleware import choose_language, limit_body, screen_sockets  # noqa: E402
from apps.core.server.handler import QueuedHandler  # noqa: E402
from apps.core.server.static import remember_static  # noqa: E402
from apps.gate.sockets import keep_out_strangers  # noqa: E402
from config.urls import APP_FILES, pool_for, socket_patterns  # noqa: E402

django_application = limit_body(QueuedHandler(pool_for), most_bytes)
sockets = keep_out_strangers(URLRouter(socket_patterns))

application = ProtocolTypeRouter(
    {
        "http": choose_language(remember_static(django_application, APP_FILES)),
        "websocket": choose_language(screen_sockets(sockets)),
        "lifespan": relay.lifespan,
    }
)
