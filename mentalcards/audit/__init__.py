"""From a transcript to a verdict, by running the same referee that the players ran."""

from mentalcards.audit.auditor import Audit, Verdict, audit_transcript

__all__ = ["Audit", "Verdict", "audit_transcript"]
