"""The few calls that go straight to the API rather than through terraform-provider-aws."""

from botocore.exceptions import ClientError

from ..plugin import PluginError


def capacity_block_reservation(client, args):
    """Newer than the pinned provider."""
    if "id" not in args or args.get("filters"):
        raise PluginError("the sandbox finds a Capacity Block by its id only")
    try:
        (found,) = client("ec2").describe_capacity_reservations(CapacityReservationIds=[args["id"]])[
            "CapacityReservations"
        ]
    except ClientError as error:
        raise PluginError(f"reading EC2 Capacity Block Reservation: {error}") from None
    if found["ReservationType"] != "capacity-block":
        raise PluginError("no matching EC2 Capacity Block Reservation found")
    return {key[0].lower() + key[1:]: value for key, value in found.items() if isinstance(value, str | int)} | {
        "id": found["CapacityReservationId"],
        "arn": found["CapacityReservationArn"],
        "instanceCount": found["TotalInstanceCount"],
        "startDate": f"{found['StartDate']:%Y-%m-%dT%H:%M:%SZ}",
        "endDate": f"{found['EndDate']:%Y-%m-%dT%H:%M:%SZ}",
    }


def delete_cluster(client, name):
    """The provider would first sleep for up to a minute."""
    try:
        client("eks").delete_cluster(name=name)
    except ClientError as error:
        if error.response["Error"]["Code"] != "ResourceNotFoundException":
            raise PluginError(f"deleting EKS Cluster ({name}): {error}") from None


DELETES = {"aws_eks_cluster": delete_cluster}
FUNCTIONS = {"aws:ec2/getCapacityBlockReservation:getCapacityBlockReservation": capacity_block_reservation}
