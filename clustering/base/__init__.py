"""What every layer shares: arrays, errors, limits, jobs and wording."""
