"""How the use of any phrase has moved. docs/phrases.md says what is counted, and how it is judged."""
