"""A throwaway OpenSSH server on loopback, and a slow link in front of it."""

import contextlib
import getpass
import os
import queue
import shlex
import shutil
import socket
import subprocess
import threading
import time

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin") if shutil.which("ssh") else None
HOST = "127.0.0.1"


@contextlib.contextmanager
def server(folder):
    """Yields a function from a remote command to the ssh command that runs it, and the port."""
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "config").write_text(
        f"ListenAddress {HOST}:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\nPidFile none\n"
        "StrictModes no\nUsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
        f"SetEnv LC_ALL=C.UTF-8 XDG_STATE_HOME={folder}\n"
    )
    (folder / "known").write_text(f"bvtui-test {(folder / 'host.pub').read_text()}")
    daemon = subprocess.Popen([SSHD, "-D", "-e", "-f", folder / "config"], stderr=subprocess.PIPE, text=True)

    def ssh(*remote, tty=True, port=port):
        options = ["-F", "none", "-i", folder / "user", "-p", str(port), "-t" if tty else "-T"]
        for option in (
            "BatchMode=yes",
            "IdentitiesOnly=yes",
            "HostKeyAlias=bvtui-test",
            f"UserKnownHostsFile={folder}/known",
        ):
            options += ["-o", option]
        return ["ssh", *options, f"{getpass.getuser()}@{HOST}", shlex.join(map(str, remote))]

    try:
        greeting = daemon.stderr.readline()
        if "listening" not in greeting:
            raise OSError(f"sshd did not start: {greeting}")
        yield ssh, port
    finally:
        daemon.terminate()
        daemon.wait()
        daemon.stderr.close()


@contextlib.contextmanager
def slow_link(port, bits_a_second, round_trip):
    """Yields a loopback port that relays one connection to `port`, throttled and delayed."""

    def relay(source, sink):
        pending = queue.Queue()

        def deliver():
            with contextlib.suppress(OSError):
                for due, data in iter(pending.get, None):
                    time.sleep(max(due - time.monotonic(), 0))
                    sink.sendall(data)

        threading.Thread(target=deliver, daemon=True).start()
        free = 0
        with contextlib.suppress(OSError):
            while data := source.recv(1400):
                free = max(free, time.monotonic()) + 8 * len(data) / bits_a_second
                pending.put((free + round_trip / 2, data))
        pending.put(None)

    def accept():
        near, far = listener.accept()[0], socket.create_connection((HOST, port))
        for ends in ((near, far), (far, near)):
            ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            stack.enter_context(ends[0])
            threading.Thread(target=relay, args=ends, daemon=True).start()

    with contextlib.ExitStack() as stack, socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]
