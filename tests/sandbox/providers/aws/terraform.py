"""Runs terraform-provider-aws: one process for each configuration, shared by every command."""

import json
import subprocess
import threading
import zipfile

import grpc
import msgpack

from ... import toolchain
from ..plugin import PluginError
from .protocol import CALLS, ERROR, TYPES
from .values import Shape

ENVIRONMENT = {
    # Terraform's public handshake constant.
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5",
    # In the mode for replaying recorded tests, the provider's waiters do not sleep. Nothing is recorded or replayed.
    "VCR_MODE": "REPLAY_ONLY",
    "VCR_PATH": "unused",
    "TF_LOG_SDK": "off",
    "TF_LOG_PROVIDER": "off",
}
# Few attempts, so that a 500 fails quickly; more than one, because a long answer can be cut off on a busy machine.
FIXED = {"max_retries": 3, "skip_metadata_api_check": "true"}


def pack(value):
    return {"msgpack": msgpack.packb(value)}


def unpack(value):
    return msgpack.unpackb(value.msgpack) if value.msgpack else None


def errors(answer):
    return [": ".join(filter(None, (d.summary, d.detail))) for d in answer.diagnostics if d.severity == ERROR]


class Process:
    def __init__(self, environment):
        binary = next(toolchain.PREFIX.glob("plugins/**/terraform-provider-aws*"))
        self._process = subprocess.Popen(
            [binary],
            env=environment | ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._channel = None

    def connect(self):
        socket = self._process.stdout.readline().decode().split("|")[3]
        self._channel = grpc.insecure_channel(f"unix:{socket}", options=[("grpc.max_receive_message_length", -1)])
        return self

    def attempt(self, call, abandoned=None, **fields):
        request, response = (TYPES[name] for name in CALLS[call])
        stub = self._channel.unary_unary(f"/tfplugin5.Provider/{call}", request.SerializeToString, response.FromString)
        if abandoned is None:
            return stub(request(**fields))
        future = stub.future(request(**fields))
        while not abandoned.is_set():
            try:
                return future.result(timeout=0.5)
            except grpc.FutureTimeoutError:
                continue
        future.cancel()
        raise PluginError("the plugin was ended")

    def call(self, call, **fields):
        answer = self.attempt(call, **fields)
        if reasons := errors(answer):
            raise PluginError("\n".join(reasons))
        return answer

    def close(self):
        self._process.kill()
        self._process.communicate()
        if self._channel:
            self._channel.close()


class Terraform:
    def __init__(self, environment):
        self._environment = environment
        self._lock = threading.RLock()
        self._configured = {}
        self._schemas = None
        self._started = []
        self._spare = self._start()

    def close(self):
        for process in self._started:
            process.close()
        if self._schemas:
            self._schemas.close()

    def configured(self, settings):
        key = json.dumps(settings, sort_keys=True)
        with self._lock:
            if key not in self._configured:
                process, self._spare = self._spare or self._start(), None
                config = Shape.of_block(self.schema("provider")).to_terraform(settings | FIXED)
                try:
                    process.connect().call("Configure", terraform_version="1.9.0", config=pack(config))
                except PluginError:
                    process.close()
                    self._started.remove(process)
                    raise
                self._configured[key] = process
            return self._configured[key]

    def schema(self, name):
        """The block of `provider`, `resource/TYPE` or `data/TYPE`; None if there is no such type."""
        with self._lock:
            self._schemas = self._schemas or zipfile.ZipFile(self._schema_file())
            if name not in self._schemas.NameToInfo:
                return None
            return TYPES["Schema"].FromString(self._schemas.read(name)).block

    def _schema_file(self):
        """Asking takes seconds and 400 MB, so the answer is kept beside the binary."""
        path = toolchain.PREFIX / "aws-schemas.zip"
        with toolchain.locked("aws-schemas"):
            if not path.exists():
                process = Process(self._environment)
                try:
                    answer = process.connect().call("GetSchema")
                finally:
                    process.close()
                with zipfile.ZipFile(path.with_suffix(".part"), "w") as archive:
                    archive.writestr("provider", answer.provider)
                    for kind, entries in (("resource", answer.resources), ("data", answer.data_sources)):
                        for entry in entries:
                            archive.writestr(f"{kind}/{entry.name}", entry.schema)
                path.with_suffix(".part").rename(path)
        return path

    def _start(self):
        self._started.append(Process(self._environment))
        return self._started[-1]
