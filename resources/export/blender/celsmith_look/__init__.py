"""Builds a Celsmith look in Blender, from look.json. It holds none of the shading maths."""
