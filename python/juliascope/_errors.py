"""The package's exceptions and its warning. Their messages are the command line's."""


class InputError(ValueError):
    """A value, a file or a view that cannot be used. The command line exits with 2 for these."""


class NotFound(LookupError):
    """find() has found no such point."""


class Cancelled(Exception):
    """The event that was given as `cancel` has been set."""


class JuliascopeWarning(UserWarning):
    """What the command line says on standard error, such as that the CPU stands in for a GPU."""
