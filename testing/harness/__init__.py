"""Calls routines by their annotations, through every interface, in Orthant or in the oracle."""
