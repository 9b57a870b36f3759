// A User Scene Texture has half floats, which Substrate holds above 0 and, in alpha, below 1. So a texel of an exact
// buffer is kept as bits: 14 in each colour and 10 in alpha, which is 26 for each of two numbers.

// A whole number of up to 24 bits as it is. Any other with a flag, its sign, 6 bits of exponent and 18 of fraction.
uint bitsOfNumber(float value) {
    uint size = asuint(clamp(abs(value), 2.4e-10f, 4e9f));
    uint other = (1u << 25) | (value < 0.0f ? 1u << 24 : 0u) | (((size + 16u) >> 5) - (95u << 18));
    return value >= 0.0f && value < 16777216.0f && floor(value) == value ? uint(value) : other;
}

float numberOfBits(uint bits) {
    float size = asfloat(((bits & 0xFFFFFFu) + (95u << 18)) << 5);
    return (bits >> 25) == 0u ? float(bits) : ((bits >> 24 & 1u) == 0u ? size : -size);
}

// The offset skips the denormals, which a device may flush.
float halfOfBits(uint bits) {
    return f16tof32((bits & 0x3FFFu) + 0x400u);
}

uint bitsOfHalf(float stored) {
    return f32tof16(stored) - 0x400u;
}

float4 packPair(float2 pair) {
    uint first = bitsOfNumber(pair.x);
    uint second = bitsOfNumber(pair.y);
    return float4(halfOfBits(first), halfOfBits(second), halfOfBits(first >> 14 | (second >> 24) << 12),
                  float(second >> 14 & 0x3FFu) / 1024.0f);
}

float2 unpackPair(float4 texel) {
    uint tops = bitsOfHalf(texel.b);
    return float2(numberOfBits(bitsOfHalf(texel.r) | (tops & 0xFFFu) << 14),
                  numberOfBits(bitsOfHalf(texel.g) | uint(texel.a * 1024.0f) << 14 | (tops >> 12) << 24));
}

// A scene colour format without alpha reads as 1 there. It has lost the bits, so the buffer counts as empty.
float4 unpackExact(float4 xy, float4 zw) {
    return xy.a < 1.0f ? float4(unpackPair(xy), unpackPair(zw)) : float4(0.0f, 0.0f, 0.0f, 0.0f);
}

