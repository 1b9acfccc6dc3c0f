"""k-means: k centres that make the sum of squared errors (SSE) small. Read in this order:

lloyd        the iteration
starts       where it begins
bisecting    one cluster at a time
split_merge  getting out of a poor local minimum
silhouette   choosing k
"""
