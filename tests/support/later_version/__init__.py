"""An app that no release had, to stand for whatever later versions do to a restored database."""
