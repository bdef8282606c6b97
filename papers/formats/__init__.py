"""Readers for the files that describe arXiv's papers. docs/importing.md is their manual."""

from papers.formats.document import BadRecord, Document, Format
from papers.formats.errors import OaiError, UnreadableFile
from papers.formats.recognise import read

__all__ = ["BadRecord", "Document", "Format", "OaiError", "UnreadableFile", "read"]
