"""The interface generator. docs/annotations.md describes the language that it reads."""
