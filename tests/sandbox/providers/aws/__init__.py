"""pulumi-aws, as a bridge to the real terraform-provider-aws."""
