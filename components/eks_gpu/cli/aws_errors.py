"""What a command says when a call to AWS fails."""

import re

from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, NoRegionError, ProfileNotFound

AWS_ERRORS = (BotoCoreError, ClientError)


def cause_of(problem: Exception) -> tuple[str, str]:
    """A finding's code, and the fix."""
    if isinstance(problem, NoRegionError):
        return "usage-error", "give --region, or set AWS_REGION."
    if isinstance(problem, NoCredentialsError | ProfileNotFound):
        return "usage-error", "sign in to AWS, and name a profile of ~/.aws/config with --profile or AWS_PROFILE."
    if denied := re.search(r"not authorized to perform: (\w+:\w+)", str(problem)):
        return "lookup-failed", f"grant {denied[1]}."
    if isinstance(problem, ClientError) and problem.response["Error"]["Code"] == "ResourceNotFoundException":
        return "cluster-not-found", "check its name, --region and --profile."
    return "lookup-failed", "check the name, the region and the credentials, and run it again."
