"""Finds the faulty line: first by watching the failing case, and after the verdict by searching for a small edit."""
