"""Files as people save them: bytes become a table, and a table becomes a dataset."""
