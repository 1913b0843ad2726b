"""Incremental semantic roles on PLTAG's prefix trees (after Konstas et al. 2014)."""
