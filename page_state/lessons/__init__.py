"""Lessons: small definitions that run on the same engine as everything else."""
