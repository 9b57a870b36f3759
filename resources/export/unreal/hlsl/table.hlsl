// Two texels for each id.
float4 read_{{name}}(int2 pixel) {
    const float4 texels[{{count}}] = {
        {{texels}}
    };
    return texels[min(pixel.x, {{count}} - 1)];
}

