using System;
using UnityEngine;

namespace Celsmith.{{Look}}
{
    public static class Match
    {
        const int Tolerance = 4;

        /// <summary>
        /// Of the pixels that something covers, the share on which the picture is within 4/255 of the reference. Pixels that
        /// differ elsewhere count too. <c>empty</c> is the same view with nothing in it.
        /// </summary>
        public static double Share(Color32[] reference, Color32[] picture, Color32[] empty)
        {
            (int counted, int alike) = (0, 0);
            for (int i = 0; i < reference.Length; ++i)
            {
                bool agrees = Distance(reference[i], picture[i]) <= Tolerance;
                if (!agrees || Distance(picture[i], empty[i]) > 0)
                {
                    ++counted;
                    alike += agrees ? 1 : 0;
                }
            }
            return counted > 0 ? (double)alike / counted : 1;
        }

        static int Distance(Color32 a, Color32 b) => Math.Max(Math.Abs(a.r - b.r), Math.Max(Math.Abs(a.g - b.g), Math.Abs(a.b - b.b)));
    }
}
