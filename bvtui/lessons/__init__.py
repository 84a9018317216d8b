"""Lessons and mystery cases. A lesson is data, and nothing in one is ever run as code."""
