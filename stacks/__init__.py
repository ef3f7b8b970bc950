"""One file for each environment, and the VPC and cluster that they share."""
