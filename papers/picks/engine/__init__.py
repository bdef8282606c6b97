"""The arithmetic of picks, which knows no Django.

`terms` and `background` turn papers into features. `grouping` and `scoring` see only those, never text.
"""
