// The code of a Custom expression. It shades in glTF's space: metres, and Unreal's Y and Z swapped.
#define sampleMap(map, uv) Texture2DSample(map, map##Sampler, uv)
#define sampleMapLod(map, uv, lod) Texture2DSampleLevel(map, map##Sampler, uv, lod)

struct CelFunctions {
{{>collection.hlsl}}
{{#shadow_size}}
{{>shadow.hlsl}}
{{/shadow_size}}
{{functions}}};
CelFunctions cel;

{{values}}
