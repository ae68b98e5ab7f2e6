"""Reports, hints, reproducers and kept inputs."""
