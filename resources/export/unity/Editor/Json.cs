using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Celsmith.{{Look}}
{
    /// <summary>A JSON value, or the lack of one. JsonUtility cannot tell a missing number from 0, which glTF needs.</summary>
    readonly struct Json
    {
        readonly object value;

        Json(object value) => this.value = value;

        public bool Exists => value != null;
        public Json this[string key] => value is Dictionary<string, Json> members && members.TryGetValue(key, out Json found) ? found : default;
        public Json this[int index] => Items[index];
        public IReadOnlyList<Json> Items => value as List<Json> ?? new List<Json>();
        public string Text => As<string>();
        public bool IsTrue => As<bool>();
        public int Whole => (int)As<double>();
        public float Number => (float)As<double>();
        public float[] Numbers => Items.Select(it => it.Number).ToArray();

        /// <summary>Every string in it, however deep.</summary>
        public IEnumerable<string> Strings => value is string text
            ? new[] { text }
            : ((value as Dictionary<string, Json>)?.Values ?? (IEnumerable<Json>)Items).SelectMany(it => it.Strings);

        public static Json Parse(string text)
        {
            int at = 0;
            return Read(text, ref at);
        }

        T As<T>() => value is T typed ? typed : throw new InvalidDataException($"its JSON lacks a {typeof(T).Name} where one belongs");

        static char Peek(string text, ref int at)
        {
            while (at < text.Length && char.IsWhiteSpace(text[at]))
            {
                ++at;
            }
            return at < text.Length ? text[at] : throw new InvalidDataException("its JSON is cut short");
        }

        static bool Takes(string word, string text, ref int at)
        {
            Peek(text, ref at);
            bool isThere = string.CompareOrdinal(text, at, word, 0, word.Length) == 0;
            at += isThere ? word.Length : 0;
            return isThere;
        }

        static Json Read(string text, ref int at)
        {
            if (Takes("{", text, ref at))
            {
                var members = new Dictionary<string, Json>();
                while (!Takes("}", text, ref at))
                {
                    string key = Read(text, ref at).Text;
                    Takes(":", text, ref at);
                    members[key] = Read(text, ref at);
                    Takes(",", text, ref at);
                }
                return new Json(members);
            }
            if (Takes("[", text, ref at))
            {
                var items = new List<Json>();
                while (!Takes("]", text, ref at))
                {
                    items.Add(Read(text, ref at));
                    Takes(",", text, ref at);
                }
                return new Json(items);
            }
            return Takes("\"", text, ref at) ? new Json(ReadString(text, ref at))
                : Takes("true", text, ref at) ? new Json(true)
                : Takes("false", text, ref at) ? new Json(false)
                : Takes("null", text, ref at) ? default
                : new Json(ReadNumber(text, ref at));
        }

        static double ReadNumber(string text, ref int at)
        {
            int start = at;
            while (at < text.Length && "+-.0123456789eE".IndexOf(text[at]) >= 0)
            {
                ++at;
            }
            return double.TryParse(text.Substring(start, at - start), NumberStyles.Float, CultureInfo.InvariantCulture, out double number)
                ? number
                : throw new InvalidDataException($"its JSON is broken at character {start}");
        }

        static string ReadString(string text, ref int at)
        {
            var read = new StringBuilder();
            for (; text[at] != '"'; ++at)
            {
                if (text[at] != '\\')
                {
                    read.Append(text[at]);
                }
                else if (text[++at] == 'u')
                {
                    read.Append((char)Convert.ToInt32(text.Substring(at + 1, 4), 16));
                    at += 4;
                }
                else
                {
                    int control = "bfnrt".IndexOf(text[at]);
                    read.Append(control < 0 ? text[at] : "\b\f\n\r\t"[control]);
                }
            }
            ++at;
            return read.ToString();
        }
    }
}
