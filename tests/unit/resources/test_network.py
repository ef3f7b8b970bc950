"""The VPC that `createCluster` builds."""

from stacks.network import create_network

from .mocks import run


def test_the_order_in_which_zones_are_written_moves_no_subnet():
    def subnets(*zones):
        return run(lambda: create_network("10.0.0.0/16", list(zones), {})).inputs("Subnet")

    assert len(subnets("us-west-2a", "us-west-2b")) == 4
    assert subnets("us-west-2b", "us-west-2a") == subnets("us-west-2a", "us-west-2b")
