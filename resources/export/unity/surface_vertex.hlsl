void moveVertex(Attributes vertex, inout Varyings input) {
    float side = 1.0;
{{surface}}    input.positionCS = TransformWViewToHClip({{position}});
{{#sway}}    input.position += mirrored({{sway}});
{{/sway}}}

