"""The nginx example, run for real on loopback with a certificate of its own."""

import re
import subprocess
from contextlib import contextmanager

from tests.support.chromium import HOST
from tests.support.services import ROOT, accepts_connections, free_port, program, until


@contextmanager
def nginx(folder, port, servers, change=("", "")):
    """Gives the port that stands for 80."""
    example, plain = (ROOT / "deploy" / "nginx.conf").read_text().replace(*change), free_port()
    example = example.replace("listen 80;", f"listen 127.0.0.1:{plain};")
    for server, usual in zip(servers, ["8000", "8001"], strict=True):
        example = example.replace(f"127.0.0.1:{usual} ", f"127.0.0.1:{server.port} ")
    example = re.sub(r"listen 443", f"listen 127.0.0.1:{port}", example)
    example = example.replace("/etc/ssl/blockfall", str(folder))
    temporary = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {temporary}\n{example}\n}}"
    )
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    files = f"-subj /CN={HOST} -keyout privkey.pem -out fullchain.pem"
    openssl = program("openssl", "openssl")
    subprocess.run(
        [openssl, *request.split(), *files.split()], cwd=folder, check=True, capture_output=True
    )
    with subprocess.Popen(
        [program("nginx", "nginx-light", "/usr/sbin"), "-c", folder / "nginx.conf"]
    ) as process:
        try:
            until(lambda: accepts_connections(port), "nginx")
            yield plain
        finally:
            process.terminate()
