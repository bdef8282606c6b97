"""The site at full size, each figure beside its baseline. See docs/performance.md."""
