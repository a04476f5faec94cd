"""Datasets, and the sources they are made from."""
