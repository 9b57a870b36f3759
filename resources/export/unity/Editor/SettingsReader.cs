using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Celsmith.{{Look}}
{
    /// <summary>Fills the public fields of an object from JSON, and loads the assets that it names.</summary>
    class SettingsReader
    {
        readonly string folder;

        /// <summary>The paths that led to no asset.</summary>
        public SortedSet<string> Missing { get; } = new SortedSet<string>();
        public List<Texture2D> Tables { get; } = new List<Texture2D>();

        public SettingsReader(string folder) => this.folder = folder;

        public T Fill<T>(T target, Json json)
        {
            foreach (FieldInfo field in target.GetType().GetFields(BindingFlags.Public | BindingFlags.Instance))
            {
                if (!json[field.Name].Exists)
                {
                    throw new InvalidDataException($"it lacks \"{field.Name}\"");
                }
                field.SetValue(target, Read(field.FieldType, json[field.Name]));
            }
            return target;
        }

        object Read(Type type, Json json)
        {
            if (type.IsArray)
            {
                var items = Array.CreateInstance(type.GetElementType(), json.Items.Count);
                for (int i = 0; i < items.Length; ++i)
                {
                    items.SetValue(Read(type.GetElementType(), json[i]), i);
                }
                return items;
            }
            return type == typeof(string) ? json.Text
                : type == typeof(bool) ? json.IsTrue
                : type == typeof(int) ? json.Whole
                : type == typeof(float) ? json.Number
                : type == typeof(LightGroups) ? (LightGroups)json.Whole
                : type.IsEnum ? Enum.Parse(type, json.Text)
                : type == typeof(Vector3) ? new Vector3(json[0].Number, json[1].Number, json[2].Number)
                : type == typeof(Quaternion) ? new Quaternion(json[0].Number, json[1].Number, json[2].Number, json[3].Number)
                : type == typeof(Texture2D) ? MakeTable(json.Numbers)
                : typeof(Object).IsAssignableFrom(type) ? Load(type, json.Text)
                : Fill(Activator.CreateInstance(type), json);
        }

        Object Load(Type type, string path)
        {
            Object asset = path == "" ? null : AssetDatabase.LoadAssetAtPath($"{folder}/{path}", type);
            if (asset == null && path != "")
            {
                Missing.Add(path);
            }
            return asset;
        }

        // 1024 texels to a row, with the first row at the top.
        Texture2D MakeTable(float[] numbers)
        {
            const int rowLength = 4096;
            int rows = (numbers.Length + rowLength - 1) / rowLength;
            var texels = new float[rows * rowLength];
            for (int i = 0; i < numbers.Length; ++i)
            {
                texels[(rows - 1 - i / rowLength) * rowLength + i % rowLength] = numbers[i];
            }
            var table = new Texture2D(rowLength / 4, rows, TextureFormat.RGBAFloat, false, true) { name = $"Table {Tables.Count}" };
            table.SetPixelData(texels, 0);
            table.Apply();
            Tables.Add(table);
            return table;
        }
    }
}
