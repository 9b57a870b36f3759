"""Drivers. Their expressions are of the simple kind that Blender works out with scripts switched off."""

from typing import Any

# In the place of a data block: the scene that is being rendered.
SCENE = None


def drive(owner: Any, name: str, expression: str, **variables: tuple[Any, str]) -> None:
    """Each variable is a data block, and the path of a number in it."""
    owner.driver_remove(name)
    curve = owner.driver_add(name)
    # A new curve has two keys, and snaps what is near them.
    curve.keyframe_points.clear()
    driver = curve.driver
    for letter, (block, path) in variables.items():
        variable = driver.variables.new()
        variable.name = letter
        variable.type = "CONTEXT_PROP" if block is SCENE else "SINGLE_PROP"
        target = variable.targets[0]
        if block is not SCENE:
            target.id_type = block.id_type
            target.id = block
        target.data_path = path
        # Without one, a driver stays dead once the camera has been missing.
        target.use_fallback_value = True
        target.fallback_value = 1
    driver.expression = expression
