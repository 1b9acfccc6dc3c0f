"""The fit and predict classes: check the input once, call the algorithms, name the results."""

import sys

if sys.implementation.name == "micropython":
    # Its floats are on the heap. If garbage may fill that before it is collected, the floats that
    # survive are scattered all over it, and no gap is left that is large enough for a list.
    gc = __import__("gc")
    if hasattr(gc, "threshold") and gc.threshold() < 0:
        gc.collect()
        gc.threshold(gc.mem_free() // 32)
