"""Installs micromamba from conda-forge into the given folder, with py-rattler."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def get_micromamba(folder: Path) -> None:
    records = await solve(
        ["conda-forge"],
        ["micromamba=2"],
        gateway=Gateway(cache_dir=folder / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, folder, cache_dir=folder / "cache", show_progress=False)
    # The library's threads sometimes crash an interpreter that shuts down around them.
    os._exit(0)


if __name__ == "__main__":
    asyncio.run(get_micromamba(Path(sys.argv[1])))
