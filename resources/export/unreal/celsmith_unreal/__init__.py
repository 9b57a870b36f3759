"""What apply_look.py runs."""
