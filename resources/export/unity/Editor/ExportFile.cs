using System;
using System.IO;
using System.Text;
using UnityEditor;

namespace Celsmith.{{Look}}
{
    /// <summary>One of the export's own files: a GLB as Celsmith writes it, or its JSON alone. It is no general glTF reader.</summary>
    class ExportFile
    {
        const int JsonAt = 20;
        const int ChunkHeading = 8;

        readonly byte[] bytes;
        readonly int binaryAt;

        public Json Json { get; }
        /// <summary>The export's folder, from which the file's paths start.</summary>
        public string Folder { get; }

        public ExportFile(string assetPath)
        {
            Folder = FolderOf(assetPath);
            bytes = File.ReadAllBytes(FileUtil.GetPhysicalPath(assetPath));
            if (bytes.Length < JsonAt || Encoding.ASCII.GetString(bytes, 0, 4) != "glTF")
            {
                Json = Json.Parse(Encoding.UTF8.GetString(bytes));
                return;
            }
            if (BitConverter.ToInt32(bytes, 8) != bytes.Length)
            {
                throw new InvalidDataException("it is cut short");
            }
            int length = BitConverter.ToInt32(bytes, 12);
            Json = Json.Parse(Encoding.UTF8.GetString(bytes, JsonAt, length));
            binaryAt = JsonAt + length + ChunkHeading;
        }

        /// <summary>Each of these files lies one folder below the export's.</summary>
        public static string FolderOf(string assetPath) => Path.GetDirectoryName(Path.GetDirectoryName(assetPath)).Replace('\\', '/');

        public float[] Floats(Json accessor) => Read<float>(accessor, sizeof(float));

        public int[] Indices(Json accessor) => Read<int>(accessor, sizeof(int));

        public ushort[] Joints(Json accessor) => Read<ushort>(accessor, sizeof(ushort));

        // Each accessor fills a view of its own, with no gaps.
        T[] Read<T>(Json accessor, int size)
        {
            Json view = Json["bufferViews"][Json["accessors"][accessor.Whole]["bufferView"].Whole];
            var items = new T[view["byteLength"].Whole / size];
            Buffer.BlockCopy(bytes, binaryAt + view["byteOffset"].Whole, items, 0, items.Length * size);
            return items;
        }
    }
}
