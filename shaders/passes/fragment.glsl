    float side = gl_FrontFacing ? 1.0 : -1.0;
#include "variables.glsl"
    vec2 screen_point = (gl_FragCoord.xy + view.lens.zw + view.image.zw - 0.5 * view.image.xy) * (1080.0 / view.image.y);
{{surface}}
    float alpha = 1.0;
#if defined(HAS_CUTOFF)
    if ({{alpha}} < {{cutoff}}) {
        discard;
    }
#elif defined(HAS_ALPHA)
    alpha = {{alpha}};
#endif
