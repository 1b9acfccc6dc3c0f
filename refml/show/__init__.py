"""A model or its steps in, text out: trees, tables, explanations, traces and pictures."""
