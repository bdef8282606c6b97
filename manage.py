#!/usr/bin/env python
from peerrev.cli import main

if __name__ == "__main__":
    main()
