"""Fivefold beside its peers: `python run.py bench`. The method is in docs/performance.md."""
