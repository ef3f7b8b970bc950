"""boto3 clients with the AWS provider's identity, for the few calls that the provider cannot make.

Importing boto3 takes a third of a second, so import this module only when it is needed.
"""

import json
import os
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import boto3
import botocore.session
from botocore.config import Config
from botocore.configloader import raw_config_parse
from botocore.credentials import CredentialProvider, CredentialResolver, DeferredRefreshableCredentials
from botocore.exceptions import BotoCoreError, ClientError

from ...config.spelling import camel

Json = dict[str, Any]

AWS_ERRORS = (BotoCoreError, ClientError, OSError)
SETTINGS = (
    *("accessKey", "secretKey", "token", "profile", "sharedConfigFiles", "sharedCredentialsFiles"),
    *("assumeRoles", "assumeRoleWithWebIdentity", "stsRegion"),
    *("endpoints", "customCaBundle", "httpsProxy", "useFipsEndpoint", "useDualstackEndpoint", "skipMetadataApiCheck"),
)
"""The provider's settings that decide who calls AWS, and where."""


class OtherAccountError(BotoCoreError):  # type: ignore[misc]
    fmt = "With the AWS provider's settings, boto3 reaches {found} instead of {arn}. Put them in an AWS profile."


class AwsSession:
    """`settings` has the provider's value for each of SETTINGS. Every call may raise one of AWS_ERRORS."""

    def __init__(self, settings: Mapping[str, Any], region: str) -> None:
        self.settings, self.region = dict(settings), region
        self._clients: dict[str, Any] = {}
        self._session: Any = None
        # boto3's clients can be shared between threads, but its sessions cannot.
        self._lock = threading.Lock()

    def client(self, service: str) -> Any:
        with self._lock:
            if service not in self._clients:
                self._session = self._session or self._open()
                self._clients[service] = self._new_client(self._session, service, self.region)
            return self._clients[service]

    def check_cluster(self, name: str, arn: str) -> None:
        """Makes sure that this is the provider's account: another may have a cluster of the same name."""
        if (found := self.client("eks").describe_cluster(name=name)["cluster"]["arn"]) != arn:
            raise OtherAccountError(found=found, arn=arn)

    def _open(self) -> Any:
        settings, core = self.settings, botocore.session.Session()
        profile = settings.get("profile") or os.environ.get("AWS_PROFILE") or "default"
        for variable, key in (("config_file", "sharedConfigFiles"), ("credentials_file", "sharedCredentialsFiles")):
            if paths := self._decoded(key):
                core.set_config_variable(variable, _file_with(profile, paths))
        session = boto3.Session(
            aws_access_key_id=settings.get("accessKey") or None,
            aws_secret_access_key=settings.get("secretKey") or None,
            aws_session_token=settings.get("token") or None,
            profile_name=settings.get("profile") or None,
            botocore_session=core,
        )
        if self._is_on("skipMetadataApiCheck"):
            core.get_component("credential_provider").remove("iam-role")
        if web_identity := self._decoded("assumeRoleWithWebIdentity"):
            session = self._assume(session, _camel_keys(web_identity), _assume_with_web_identity)
        for role in map(_camel_keys, self._decoded("assumeRoles") or ()):
            if "roleArn" in role:
                session = self._assume(session, role, _assume_role)
        return session

    def _assume(self, source: Any, role: Json, call: Callable[[Any, Json], Json]) -> Any:
        """A session in that role. Its credentials are renewed before they expire."""
        sts = self._new_client(source, "sts", self.settings.get("stsRegion") or self.region)

        def renew() -> dict[str, str]:
            found = call(sts, role)["Credentials"]
            return {
                "access_key": found["AccessKeyId"],
                "secret_key": found["SecretAccessKey"],
                "token": found["SessionToken"],
                "expiry_time": found["Expiration"].isoformat(),
            }

        provider = CredentialProvider()
        provider.load = lambda: DeferredRefreshableCredentials(renew, "assume-role")
        core = botocore.session.Session()
        core.register_component("credential_provider", CredentialResolver([provider]))
        return boto3.Session(botocore_session=core)

    def _new_client(self, session: Any, service: str, region: str) -> Any:
        endpoints = {name: url for each in self._decoded("endpoints") or () for name, url in each.items() if url}
        proxy = self.settings.get("httpsProxy")
        config = Config(
            retries={"mode": "standard", "max_attempts": 8},
            connect_timeout=10,
            proxies={"https": proxy} if proxy else None,
            use_fips_endpoint=self._is_on("useFipsEndpoint") or None,
            use_dualstack_endpoint=self._is_on("useDualstackEndpoint") or None,
        )
        bundle = self.settings.get("customCaBundle") or None
        return session.client(service, region, endpoint_url=endpoints.get(service), verify=bundle, config=config)

    def _decoded(self, key: str) -> Any:
        setting = self.settings.get(key) or None
        return json.loads(setting) if isinstance(setting, str) else setting

    def _is_on(self, key: str) -> bool:
        return self.settings.get(key) in (True, "true")


def error_code(error: Exception) -> str:
    return str(error.response["Error"].get("Code")) if isinstance(error, ClientError) else ""


def _camel_keys(block: Json) -> Json:
    """The SDK serialises a block under whichever spelling the program used."""
    return {camel(key): value for key, value in block.items() if value}


def _file_with(profile: str, paths: list[str]) -> str:
    """The provider merges several files, and a later one wins. boto3 reads only one."""
    files = [Path(path).expanduser() for path in reversed(paths)]
    matching = (file for file in files if file.is_file() and {profile, f"profile {profile}"} & _sections(file))
    return str(next(matching, files[0]))


def _sections(file: Path) -> set[str]:
    return set(raw_config_parse(str(file)))


def _role_request(role: Json) -> Json:
    """The role's `duration` is left out, since the credentials are renewed as needed."""
    request = {
        "RoleArn": role.get("roleArn") or os.environ.get("AWS_ROLE_ARN"),
        "RoleSessionName": role.get("sessionName", "eks-gpu"),
        "Policy": role.get("policy"),
        "PolicyArns": [{"arn": arn} for arn in role.get("policyArns", ())],
        "ExternalId": role.get("externalId"),
        "SourceIdentity": role.get("sourceIdentity"),
        "Tags": [{"Key": key, "Value": value} for key, value in role.get("tags", {}).items()],
        "TransitiveTagKeys": role.get("transitiveTagKeys"),
    }
    return {key: value for key, value in request.items() if value}


def _assume_role(sts: Any, role: Json) -> Json:
    return dict(sts.assume_role(**_role_request(role)))


def _assume_with_web_identity(sts: Any, role: Json) -> Json:
    path = role.get("webIdentityTokenFile") or os.environ.get("AWS_WEB_IDENTITY_TOKEN_FILE", "")
    token = role.get("webIdentityToken") or Path(path).expanduser().read_text(encoding="utf-8").strip()
    return dict(sts.assume_role_with_web_identity(**_role_request(role), WebIdentityToken=token))
