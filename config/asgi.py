import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

# These import models, which Django must load first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from apps.core.gates import limit_body, screen_sockets  # noqa: E402
from apps.core.relay import relay  # noqa: E402
from config.urls import socket_patterns  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": limit_body(django_application),
        "websocket": screen_sockets(URLRouter(socket_patterns)),
        "lifespan": relay.lifespan,
    }
)
