"""Guided lessons: one TOML file each, and the code that stages their scenes."""
