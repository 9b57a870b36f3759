#include "view.glsl"
{{declarations}}

#ifdef HAS_TERM
vec4 termAt(ivec2 pixel) {
#include "screen_variables.glsl"
    return {{term}};
}

int reachOfSum() {
#include "screen_variables.glsl"
    return {{reach}};
}

const ivec2 axis = {{axis}};
#endif

vec4 resultAt(ivec2 pixel, vec4 sum) {
#include "screen_variables.glsl"
{{surface}}
    return {{color}};
}
