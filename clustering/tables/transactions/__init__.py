"""From transactions to one row for each customer."""
