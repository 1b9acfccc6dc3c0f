"""What refml raises and what it warns of."""


class InputError(ValueError):
    """Bad data, a bad parameter or a bad file. The message names the cause and the remedy."""


def warn(message: str) -> None:
    """Issue a UserWarning, or write to standard error where Python has no warnings."""
    try:
        import warnings
    except ImportError:
        import sys

        print("refml: warning:", message, file=sys.stderr)
    else:
        warnings.warn(message, stacklevel=2)
