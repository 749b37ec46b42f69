"""The programs: command line, terminal, browser and gateways, built on the public API of `mentalcards`."""
