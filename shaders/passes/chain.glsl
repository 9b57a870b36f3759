{{>view.glsl}}
{{declarations}}

{{#term}}
vec4 termAt(ivec2 pixel) {
{{host_variables}}
    return {{term}};
}

int reachOfSum() {
{{host_variables}}
    return {{reach}};
}

const ivec2 axis = {{axis}};
{{/term}}

vec4 resultAt(ivec2 pixel, vec4 sum) {
{{surface}}
    return {{color}};
}
