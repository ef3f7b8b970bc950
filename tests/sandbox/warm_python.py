"""Starts Pulumi programs from a Python that has already imported the SDKs, which is half of a program's CPU time.

    python -uP warm_python.py serve SOCKET    imports them, and forks for each client
    python -PS warm_python.py SOCKET SCRIPT   stands for `python SCRIPT`: the fork gets its streams and environment

It imports nothing of the project, so every program still loads its own code. It is a script, and must start quickly.
"""

import marshal
import os
import socket
import sys

_PRELOADED = (
    *(
        "boto3",
        "kubernetes.config",
        "kubernetes.client.rest",
        "pydantic.fields",
        "pydantic.type_adapter",
        "ruamel.yaml",
    ),
    *("pulumi", "pulumi_aws.provider", "pulumi_kubernetes.provider"),
    *(f"pulumi_kubernetes.{name}" for name in ("apiextensions", "core.v1", "helm.v3", "meta.v1")),
    *(f"pulumi_aws.{name}" for name in ("autoscaling", "ec2", "eks", "iam", "servicequotas", "ssm")),
    *(f"pulumi_kubernetes.{name}.v1" for name in ("admissionregistration", "apps", "batch", "rbac", "scheduling")),
)


def ask(address, arguments):
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        socket.send_fds(server, [b"."], [0, 1, 2])
        server.sendall(marshal.dumps((arguments, dict(os.environ), os.getcwd())))  # noqa: PTH109
        # No answer means that the program was killed.
        return (server.recv(1) or b"\x89")[0]


def serve(address):
    import gc
    import importlib
    import signal

    gc.disable()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        print(flush=True)
        for name in _PRELOADED:
            # The SDKs load a module only when it is asked for a name. Neither `vars` nor `dir` counts.
            hasattr(importlib.import_module(name), "any_name")
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        while True:
            client, _ = listener.accept()
            if os.fork() == 0:
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                listener.close()
                _run_for(client)
            client.close()


def _run_for(client):
    """Ends as the interpreter does, but for freeing its objects."""
    import atexit
    import runpy
    import threading
    import traceback

    for target, stream in enumerate(socket.recv_fds(client, 1, 3)[1]):
        os.dup2(stream, target)
        os.close(stream)
    sys.argv, environment, directory = marshal.load(client.makefile("rb"))
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(directory)
    sys.path[:0] = [sys.argv[0].rpartition("/")[0], *filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))]
    threading.Thread(target=lambda: client.recv(1) or os._exit(1), daemon=True).start()
    status = 0
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as end:
        status = end.code or 0
    except BaseException:
        traceback.print_exc()
        status = 1
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    client.send(bytes([status]))
    os._exit(status)


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        serve(sys.argv[2])
    sys.exit(ask(sys.argv[1], sys.argv[2:]))
