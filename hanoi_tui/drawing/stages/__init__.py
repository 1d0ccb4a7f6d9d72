"""What stands in the towers' place for a program without disks, one shape a file."""
