"""Fits scalers to columns, from plain settings."""
