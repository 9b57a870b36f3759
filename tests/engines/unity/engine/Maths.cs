// Stand-ins for Unity, written from its scripting reference. Each public member is one that Unity 6.0 has, and that the
// export or the test game uses. What is internal is the tests' own.
using System;
using System.Runtime.CompilerServices;
using N = System.Numerics;

[assembly: InternalsVisibleTo("editor"), InternalsVisibleTo("game")]

namespace UnityEngine;

public struct Mathf
{
    public const float Deg2Rad = MathF.PI / 180;
    public static float Abs(float f) => Math.Abs(f);
    public static float Cos(float f) => MathF.Cos(f);
    public static float Min(float a, float b) => Math.Min(a, b);
    public static float Max(float a, float b) => Math.Max(a, b);
    public static float Clamp01(float value) => Math.Clamp(value, 0, 1);
    public static float Lerp(float a, float b, float t) => a + (b - a) * Clamp01(t);
    public static float LerpAngle(float a, float b, float t) => Lerp(a, a + MathF.IEEERemainder(b - a, 360), t);
}

public struct Vector2
{
    public float x, y;
    public Vector2(float x, float y) => (this.x, this.y) = (x, y);
}

public struct Vector2Int
{
    public int x { get; }
    public int y { get; }
    public Vector2Int(int x, int y) => (this.x, this.y) = (x, y);
}

public struct Vector3
{
    public float x, y, z;
    public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    internal N.Vector3 Plain => new(x, y, z);
    internal static Vector3 Of(N.Vector3 v) => new(v.X, v.Y, v.Z);
    public static Vector3 operator -(Vector3 a) => Of(-a.Plain);
    public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Plain - b.Plain);
    public static float Dot(Vector3 a, Vector3 b) => N.Vector3.Dot(a.Plain, b.Plain);
    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => Of(N.Vector3.Lerp(a.Plain, b.Plain, t));
}

public struct Vector4
{
    public float x, y, z, w;
    public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    public static Vector4 zero => default;
    public static Vector4 one => new(1, 1, 1, 1);
    public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z, 0);
    public static Vector4 operator *(Vector4 a, float d) => new(a.x * d, a.y * d, a.z * d, a.w * d);
    public static Vector4 Lerp(Vector4 a, Vector4 b, float t) =>
        new(Mathf.Lerp(a.x, b.x, t), Mathf.Lerp(a.y, b.y, t), Mathf.Lerp(a.z, b.z, t), Mathf.Lerp(a.w, b.w, t));
}

public struct Quaternion
{
    public float x, y, z, w;
    public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    internal N.Quaternion Plain => N.Quaternion.Normalize(new(x, y, z, w));
    internal static Quaternion Of(N.Quaternion q) => new(q.X, q.Y, q.Z, q.W);
    public static Quaternion Euler(float x, float y, float z) =>
        Of(N.Quaternion.CreateFromYawPitchRoll(y * Mathf.Deg2Rad, x * Mathf.Deg2Rad, z * Mathf.Deg2Rad));
    public static Quaternion Inverse(Quaternion rotation) => Of(N.Quaternion.Inverse(rotation.Plain));
    public static Quaternion operator *(Quaternion a, Quaternion b) => Of(a.Plain * b.Plain);
}

public struct Matrix4x4
{
    // Transposed, since .NET's vectors are rows.
    internal N.Matrix4x4 plain;
    public float m11;
    public static Matrix4x4 identity => new() { plain = N.Matrix4x4.Identity, m11 = 1 };
    public float this[int row, int column] { get => plain[column, row]; set => plain[column, row] = value; }
}

public struct Rect
{
    public Rect(float x, float y, float width, float height) { }
}

public struct Color
{
    public float r, g, b, a;
    public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
    public Color(float r, float g, float b) : this(r, g, b, 1) { }
    public static Color clear => default;
    public Color linear => Each(c => c <= 0.04045f ? c / 12.92f : MathF.Pow((c + 0.055f) / 1.055f, 2.4f));
    public Color gamma => Each(c => c <= 0.0031308f ? c * 12.92f : 1.055f * MathF.Pow(c, 1 / 2.4f) - 0.055f);
    public static Color operator /(Color a, float b) => new(a.r / b, a.g / b, a.b / b, a.a / b);
    public static Color Lerp(Color a, Color b, float t) =>
        new(Mathf.Lerp(a.r, b.r, t), Mathf.Lerp(a.g, b.g, t), Mathf.Lerp(a.b, b.b, t), Mathf.Lerp(a.a, b.a, t));
    Color Each(Func<float, float> change) => new(change(r), change(g), change(b), a);
}

public struct Color32
{
    public byte r, g, b, a;
    public static implicit operator Color32(Color c) => new() { r = Byte(c.r), g = Byte(c.g), b = Byte(c.b), a = Byte(c.a) };
    static byte Byte(float value) => (byte)MathF.Round(Mathf.Clamp01(value) * 255);
}

public struct Keyframe
{
    internal float time, value, inTangent, outTangent;
    public Keyframe(float time, float value, float inTangent, float outTangent) =>
        (this.time, this.value, this.inTangent, this.outTangent) = (time, value, inTangent, outTangent);
}

public class AnimationCurve
{
    readonly Keyframe[] keys;
    public AnimationCurve(params Keyframe[] keys) => this.keys = keys;

    // Hermite, and constant beside an infinite slope.
    public float Evaluate(float time)
    {
        int next = Array.FindIndex(keys, it => it.time > time);
        if (next <= 0)
        {
            return keys[next == 0 ? 0 : ^1].value;
        }
        (Keyframe a, Keyframe b) = (keys[next - 1], keys[next]);
        (float span, float t) = (b.time - a.time, (time - a.time) / (b.time - a.time));
        return float.IsInfinity(a.outTangent) || float.IsInfinity(b.inTangent)
            ? a.value
            : a.value + (b.value - a.value) * t * t * (3 - 2 * t) + span * t * (1 - t) * (a.outTangent * (1 - t) - b.inTangent * t);
    }
}
