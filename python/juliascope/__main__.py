"""`python -m juliascope` is the `juliascope` command."""

from ._command import main

main()
