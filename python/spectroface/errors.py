"""One exception for each of the library's statuses. Where Python has its own, it is that too."""


class Error(Exception):
    """Any failure of the library. The message names the file or value at fault."""


class ArgumentError(Error, ValueError):
    """An argument, an option or a name is wrong."""


class ClosedError(ArgumentError):
    """The object has been closed."""


class OutOfMemoryError(Error, MemoryError):
    """An allocation failed."""


class NotFoundError(Error, LookupError):
    """There is no such file, person or photo."""


class AmbiguousError(Error, LookupError):
    """Several people have the name. The message lists them."""


class ExistsError(Error):
    """The name, id or file is taken."""


class InputOutputError(Error, OSError):
    """The system refused: permissions, a full disk, a lock held too long."""


class FormatError(Error):
    """The file is not of the kind expected, or is from a newer release."""


class DamagedError(Error):
    """The file is of the right kind, but truncated or altered."""


class LimitError(Error):
    """The input is past a documented limit."""


class FaceError(Error):
    """There is no usable face: none, too poor a one, or one of several."""
