"""The installed package's __init__.py: it puts the generic top-level names within reach."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent))
    from command_line import commensura

    commensura(prog_name="commensura")


if __name__ == "__main__":
    main()
