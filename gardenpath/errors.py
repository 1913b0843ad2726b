"""The errors that a caller can act on. The command line prints each as one line."""


class GardenpathError(ValueError):
    """The base of them all."""


class UsageError(GardenpathError):
    """A request that cannot be carried out as it was made."""


class ModelError(GardenpathError):
    """A model folder that is missing, damaged or too new."""


class InputError(GardenpathError):
    """Bad input. The message begins with `FILE:LINE` where that is known."""

    def __init__(self, cause: str, origin: tuple[str, int] | None = None) -> None:
        super().__init__(f"{origin[0]}:{origin[1]}: {cause}" if origin else cause)


class MissingExtraError(GardenpathError, ImportError):
    """A feature whose optional dependencies are not installed."""


class UnderivableError(InputError):
    """A tree that a system's grammar has no derivation for."""
