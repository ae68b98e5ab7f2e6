"""Tests each function of a subject."""

from limbsmith.diff.plan import Plan as Plan
