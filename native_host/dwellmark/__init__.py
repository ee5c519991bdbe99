"""Dwellmark's host and command line. The modules are internal: the public surface is listed in the README."""

__version__ = "0.2.0"
