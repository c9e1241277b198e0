"""Debian's nginx on deploy/nginx.conf, with only its addresses and certificate changed."""

import ssl

from tests.stack.rig.sites import ROOT
from tests.support.programs import require

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def start_nginx(site, http_port, https_port):
    """Returns a TLS context that trusts its certificate."""
    nginx, folder = require("nginx"), site.folder
    site.run(
        *(require("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"),
        *("-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"),
        *("-keyout", "privkey.pem", "-out", "fullchain.pem"),
    )
    documented = (ROOT / "deploy" / "nginx.conf").read_text()
    for theirs, ours in {
        "listen 80;": f"listen 127.0.0.1:{http_port};",
        "listen 443 ": f"listen 127.0.0.1:{https_port} ",
        "127.0.0.1:8000;": f"127.0.0.1:{site.webs[0].port};",
        "127.0.0.1:8001;": f"127.0.0.1:{site.webs[1].port};",
        "/etc/letsencrypt/live/cards.example.org": str(folder),
    }.items():
        assert theirs in documented
        documented = documented.replace(theirs, ours)
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr; events {{}} "
        f"http {{ access_log off; {temporary}\n{documented} }}"
    )
    process = site.spawn("nginx", [nginx, "-e", "stderr", "-c", str(folder / "nginx.conf")])
    process.wait_for_port(https_port)
    context = ssl.create_default_context(cafile=folder / "fullchain.pem")
    # The socket client reads on one thread while it writes on another. TLS 1.3 sends session
    # tickets just then, and OpenSSL may lose the request.
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context
