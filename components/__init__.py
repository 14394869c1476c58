"""The panels. Each has its layout, its part of an answer, and register(app) if it needs one."""
