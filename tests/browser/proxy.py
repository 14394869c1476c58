"""nginx on loopback, with TLS and the very `location` that docs/rooms.md gives."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs/rooms.md"
SETTINGS = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {temporary_paths}
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""
SIGN = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 "
    "-keyout key.pem -out certificate.pem"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


@contextmanager
def nginx(port, app_port, folder):
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    assert "127.0.0.1:8050" in location
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        SETTINGS.format(
            port=port,
            temporary_paths=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
            location=location.replace(":8050", f":{app_port}"),
        )
    )
    subprocess.run(SIGN.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            while not is_listening(port):
                assert proxy.poll() is None, "nginx did not start."
                time.sleep(0.05)
            yield
        finally:
            proxy.kill()
