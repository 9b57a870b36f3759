using System;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    /// <summary>The screen chain of each variant.</summary>
    public class ScreenLook : ScriptableObject
    {
        [Serializable]
        public class Step
        {
            public string name;
            public int shrink;
            public bool isExact;
            public string[] reads;
        }

        [Serializable]
        public class Table
        {
            public string name;
            public Texture2D texels;
        }

        [Serializable]
        public class Chain
        {
            public bool readsGeometry;
            public bool readsLight;
            /// <summary>In the tables, of the game's own objects. The next is of those that are left alone.</summary>
            public int gameId;
            public Step[] passes;
            public Table[] tables;
            public Vector3 centre;
            public Vector3 focus;
            public float radius;
            public float distance;
        }

        public VariantList variants;
        public Chain[] chains;
        /// <summary>Null for a variant that has no chain.</summary>
        public Material[] materials;
        /// <summary>Materials with another have ids that mean nothing in these tables.</summary>
        public int idOwner;
        public Shader gameBase;

        public static ScreenLook Load() => Resources.Load<ScreenLook>("{{Look}}");
    }
}
