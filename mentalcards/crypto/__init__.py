"""Locks, proofs, commitments and signatures. Nothing here knows about messages or tables.

Bad encodings raise `FormatError`, and false proofs raise `Violation` with what was false.
"""
