"""Finds stored claims, and reads their details, pages and totals."""
