"""Any source becomes one typed recording, in a child process. It knows nothing of disks."""
