#!/usr/bin/env python
from blockfall_site.cli import main

if __name__ == "__main__":
    main()
