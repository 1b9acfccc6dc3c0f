"""Logistic regression (Harrington, chapter 5). Read in this order:

model        from weights to probabilities
likelihood   how well weights fit, and the gradient
ascent       climbing it, with all the rows or one at a time
newton       climbing it in a few long steps: the default

They lean on `problem` (the training set as a matrix), `lines` (its dense and sparse rows) and
`linear` (solving Newton's equations).
"""
