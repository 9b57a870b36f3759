using UnityEngine;

namespace Celsmith.{{Look}}
{
    public static class Axes
    {
        /// <summary>Between Unity's space and glTF's, in which the shaders work.</summary>
        public static Vector3 Mirrored(Vector3 v) => new Vector3(-v.x, v.y, v.z);
    }
}
