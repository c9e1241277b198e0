from django.urls import path

from apps.core.web.version import version
from apps.pages.views import installing, previews

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("worker.js", installing.worker, name="worker"),
    path("version", version, name="version"),
    path("previews/<str:token>.jpg", previews.picture, name="preview"),
]
