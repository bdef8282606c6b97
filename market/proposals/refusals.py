"""Why a word cannot be proposed or listed. The codes are part of the API."""

from peerrev.core.refusals import Refusal


class InvalidWord(Refusal):
    code = "invalid_word"
    status = 400


class InvalidForms(Refusal):
    code = "invalid_forms"
    status = 400


class WordTaken(Refusal):
    code = "word_taken"


class FormTaken(Refusal):
    code = "form_taken"


class TooRare(Refusal):
    code = "word_too_rare"


class TooManyProposals(Refusal):
    code = "too_many_proposals"


class UnknownProposal(Refusal):
    code = "unknown_proposal"
    status = 404


class AlreadyDecided(Refusal):
    code = "already_decided"
