"""Decision trees. Read in this order:

impurity     entropy, Gini and information gain
nodes        what a tree is, and how it predicts
grow         the loop that all three algorithms share
id3, c45, cart        how each one chooses a split
criteria     the running sums that score a split
pruning, c45_pruning, cost_complexity        cutting a tree back
discretize   turning numbers into categories
"""
