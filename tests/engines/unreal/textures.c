/* The textures of frame.hlsl, and the program that draws one frame in the folder where it is run. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { fileCount = 3, mostTextures = 128 };

static struct {
    int width;
    int height;
    float* texels;
} textures[fileCount + mostTextures];

/* Gives the id of the finished picture. */
int drawFrame(void);

static float* texelAt(int id, int x, int y) {
    const int width = textures[fileCount + id].width;
    const int height = textures[fileCount + id].height;
    x = x < 0 ? 0 : x < width ? x : width - 1;
    y = y < 0 ? 0 : y < height ? y : height - 1;
    return textures[fileCount + id].texels + 4 * (y * width + x);
}

void defineTexture(int id, int width, int height) {
    textures[fileCount + id].width = width;
    textures[fileCount + id].height = height;
    textures[fileCount + id].texels = calloc((size_t)(width * height), 4 * sizeof(float));
}

void storeTexel(int id, int x, int y, float r, float g, float b, float a) {
    memcpy(texelAt(id, x, y), (float[]){r, g, b, a}, 4 * sizeof(float));
}

float sampleChannel(int id, float u, float v, int isFiltered, int channel) {
    const float x = u * (float)textures[fileCount + id].width;
    const float y = v * (float)textures[fileCount + id].height;
    if (!isFiltered) {
        return texelAt(id, (int)floorf(x), (int)floorf(y))[channel];
    }
    float sum = 0;
    for (int i = 0; i < 4; ++i) {
        const float column = floorf(x - 0.5f) + (float)(i & 1);
        const float row = floorf(y - 0.5f) + (float)(i >> 1);
        const float weight = (1 - fabsf(x - 0.5f - column)) * (1 - fabsf(y - 0.5f - row));
        sum += weight * texelAt(id, (int)column, (int)row)[channel];
    }
    return sum;
}

typedef union {
    _Float16 value;
    unsigned short bits;
} Half;

unsigned bitsOfHalf(float value) {
    return (Half){.value = (_Float16)value}.bits;
}

float halfOfBits(unsigned bits) {
    return (Half){.bits = (unsigned short)bits}.value;
}

/* A width, a height, and four floats a texel. */
static int load(int id, const char* name) {
    FILE* file = fopen(name, "rb");
    int size[2];
    if (!file || fread(size, sizeof size, 1, file) != 1) {
        return 0;
    }
    defineTexture(id, size[0], size[1]);
    return fread(texelAt(id, 0, 0), 4 * sizeof(float) * (size_t)(size[0] * size[1]), 1, file) == 1;
}

int main(void) {
    if (!load(-1, "geometry") || !load(-2, "ids") || !load(-3, "shadow")) {
        return 1;
    }
    const int id = drawFrame();
    const size_t count = (size_t)(textures[fileCount + id].width * textures[fileCount + id].height);
    FILE* picture = fopen("picture", "wb");
    return !picture || fwrite(texelAt(id, 0, 0), 4 * sizeof(float) * count, 1, picture) != 1 || fclose(picture) != 0;
}
