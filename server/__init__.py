"""Serving: whose tables are whose, who may ask, and the web server itself."""
