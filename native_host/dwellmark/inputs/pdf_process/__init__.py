"""Reads each PDF in a process of its own, so that a crash or a runaway in PDFium costs only that reading."""
