"""Formulas: SQL scalar expressions that are checked into a tree, and never run as code."""
