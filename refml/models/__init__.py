"""The fit and predict classes: check the input once, call the algorithms, name the results."""
