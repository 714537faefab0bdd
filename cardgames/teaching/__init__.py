"""Lessons, drills and progress. A lesson is data, and the engines mark it."""
