from django.urls import path

from apps.oidc import links, views

urlpatterns = [
    path("oidc/login/", views.login, name="oidc_login"),
    path("oidc/callback/", views.callback, name="oidc_callback"),
    path("oidc/name/", views.choose_name, name="oidc_name"),
    path("oidc/connect/", views.connect, name="oidc_connect"),
    path("oidc/disconnect/", views.disconnect, name="oidc_disconnect"),
    path("link/<str:token>/", links.sign_in, name="sign_in_link"),
]
