// The buffers of the screen chain. Colours are premultiplied, and the background is in none of them.
//   scene, base: colour and coverage
//   light: light, shadow, the share that is surface and not hull, coverage
//   geometry: depth (0 where there is nothing), id, packed normal
// An id is the draw's number from 1; negative for its hull; one half for the ground.
// A surface's id has what is painted for the chain as its fraction, which is 0 where nothing is.

// Octahedral, with twelve bits an axis in one whole number.
float packNormal(vec3 normal) {
    vec3 n = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    vec2 folded = n.z >= 0.0 ? n.xy : (vec2(1.0) - abs(n.yx)) * (2.0 * step(vec2(0.0), n.xy) - vec2(1.0));
    vec2 steps = floor(folded * 2047.0 + vec2(2047.5));
    return steps.x + 4096.0 * steps.y;
}

vec3 normalOf(vec4 geometry) {
    int bits = int(geometry.z);
    vec2 folded = vec2(float(bits & 4095), float(bits >> 12)) / 2047.0 - vec2(1.0);
    return normalize(unfoldedNormal(folded));
}

// False for the background and the ground, which take no lines.
bool isSolid(vec4 geometry) {
    return abs(geometry.y) > 0.75;
}

// Five bits of the line's width, in eighths, and four of the share that watercolour and oil lose.
float paintedId(float drawId, float lineWidth, float media) {
    float width = float(int(clamp(lineWidth, 0.0, 3.875) * 8.0 + 24.5) & 31);
    return drawId > 0.75 ? drawId + (width + 32.0 * floor(15.5 - 15.0 * clamp(media, 0.0, 1.0))) / 512.0 : drawId;
}

// Its id, without its paint.
float drawIn(vec4 geometry) {
    return geometry.y > 0.75 ? floor(geometry.y) : geometry.y;
}

// The line's width and the share of media again.
vec2 paintInId(float id) {
    int bits = id > 0.75 ? int(fract(id) * 512.0) : 0;
    return vec2(float((bits + 8) & 31) / 8.0, 1.0 - float(bits >> 5) / 15.0);
}

// The ratio of lit to unlit colour that a matte surface would have, so that it holds on black, metal and glow too.
float lightOn(vec3 base, vec3 illumination) {
    vec3 visible = max(base, vec3(0.01));
    return grey(visible * illumination) / grey(visible);
}

float levelInBuffer(vec4 lightTexel) {
    return lightTexel.r / max(lightTexel.b, 1e-4);
}

// These four give what a surface writes. All buffers blend alike, as premultiplied colour.
vec4 encodeScene(vec3 shownColor, float coverage) {
    return vec4(clamp(shownColor, 0.0, 60000.0), 1.0) * coverage;
}

vec4 encodeBase(vec3 baseColor, float coverage) {
    return encodeScene(baseColor, coverage);
}

vec4 encodeLight(vec3 baseColor, vec3 illumination, float leastShadow, float drawId, float coverage) {
    return vec4(vec3(lightOn(baseColor, illumination), leastShadow, 1.0) * step(0.0, drawId), 1.0) * coverage;
}

// With an alpha of 1 it replaces what is there, and with 0 it leaves it.
vec4 encodeGeometry(vec3 viewPosition, float drawId, vec3 bufferNormal) {
    return drawId == 0.0 ? vec4(0.0) : vec4(-viewPosition.z, drawId, packNormal(bufferNormal), 1.0);
}

vec3 straight(vec4 premultiplied) {
    return premultiplied.rgb / max(premultiplied.a, 1e-4);
}

// `pixel` is in a buffer that is `shrink` times smaller than the picture.
ivec2 pixelOfPicture(ivec2 pixel, int shrink) {
    return pixel * shrink;
}

vec2 uvOfPixel(ivec2 pixel, int shrink, vec4 lens, vec2 imageMiddle) {
    return ((vec2(pixel) + vec2(0.5)) * float(shrink) - imageMiddle) / lens.zw + vec2(0.5);
}

float aspectOfLens(vec4 lens) {
    return lens.z / lens.w;
}

// Only the pixels within `bounds` are drawn; its border shows what lies beyond.
vec4 texelAt(sampler2D source, ivec2 pixel, ivec4 bounds) {
    return texelFetch(source, clamp(pixel, bounds.xy, bounds.zw), 0);
}

// For a buffer that is smaller than the picture, and drawn whole.
vec4 smallTexelAt(sampler2D source, ivec2 pixel) {
    return texelFetch(source, clamp(pixel, ivec2(0, 0), textureSize(source, 0) - ivec2(1, 1)), 0);
}

// One of the two texels that a table holds for each id. Matches `makeTable`.
vec4 tableEntry(sampler2D table, vec4 geometry, int column) {
    int index = 2 * int(abs(geometry.y)) + column;
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}

// How far watercolour and oil apply, as it was painted on the surface.
float paintedMedia(sampler2D objectsTable, vec4 geometry) {
    return paintInId(geometry.y).y * (1.0 - tableEntry(objectsTable, geometry, 0).y);
}

// In metres. `lens` is the picture's height at a depth of 1, 1 if the view is orthographic, and the picture's size.
float pixelSize(float depth, vec4 lens) {
    return lens.x * (lens.y > 0.5 ? 1.0 : depth) / lens.w;
}

// `imageMiddle` is where the middle of the whole picture lies, in the pixels of the tile being drawn.
vec3 viewPoint(ivec2 pixel, float depth, vec4 lens, vec2 imageMiddle) {
    return vec3((vec2(pixel) + vec2(0.5) - imageMiddle) * vec2(1.0, -1.0) * pixelSize(depth, lens), -depth);
}

bool isWithin(ivec2 pixel, ivec2 first, ivec2 last) {
    return pixel.x >= first.x && pixel.y >= first.y && pixel.x <= last.x && pixel.y <= last.y;
}

vec3 toViewAxes(vec3 direction, vec3 cameraRight, vec3 cameraUp) {
    return vec3(dot(direction, cameraRight), dot(direction, cameraUp), dot(direction, cross(cameraRight, cameraUp)));
}

vec4 keepSum(vec4 sum) {
    return sum;
}

vec4 lineOver(vec4 image, vec3 color, float cover) {
    return mix(image, vec4(color, 1.0), cover);
}

// A line lies at the depth of what it outlines, so that fog fades it alike on both sides of the edge.
float depthUnderLine(float pixelDepth, float lineDepth, float cover) {
    return cover <= 0.0 ? pixelDepth : (pixelDepth <= 0.0 ? lineDepth : mix(pixelDepth, lineDepth, cover));
}

vec4 keepPicture(vec4 image) {
    return clamp(image, 0.0, 60000.0);
}

vec3 worldPoint(ivec2 pixel, float depth, vec4 lens, vec2 imageMiddle, vec3 eyePosition, vec3 cameraRight, vec3 cameraUp) {
    vec3 seen = viewPoint(pixel, depth, lens, imageMiddle);
    return eyePosition + cameraRight * seen.x + cameraUp * seen.y + cross(cameraRight, cameraUp) * seen.z;
}
