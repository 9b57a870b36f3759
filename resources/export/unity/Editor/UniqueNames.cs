using System.Collections.Generic;

namespace Celsmith.{{Look}}
{
    /// <summary>Unity finds bones, blend shapes and clips by their names, which a model may repeat.</summary>
    class UniqueNames
    {
        readonly HashSet<string> taken = new HashSet<string>();

        public string Take(string wanted)
        {
            string plain = wanted == "" ? "unnamed" : wanted.Replace('/', '_');
            string name = plain;
            for (int repeat = 2; !taken.Add(name); ++repeat)
            {
                name = $"{plain} {repeat}";
            }
            return name;
        }
    }
}
