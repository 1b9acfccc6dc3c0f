"""Logistic regression (Harrington, chapter 5). Read in this order:

model      from weights to probabilities
problem    the likelihood, and its gradient
ascent     climbing it, with all the rows or one at a time
newton     climbing it in a few long steps: the default
linear     solving Newton's equations
lines      dense and sparse rows
"""
