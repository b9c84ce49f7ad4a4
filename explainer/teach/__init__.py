"""Lessons on every rule and technique. The engine works each example and each answer as the lesson is written."""

from explainer.teach.syllabus import topics
from explainer.teach.writing import teach

__all__ = ["teach", "topics"]
