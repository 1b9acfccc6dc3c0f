"""Reading and writing: tables, saved models and exported source."""
