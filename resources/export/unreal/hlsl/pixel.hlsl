float side = {{Side}};
{{surface}}{{light_loop}}{{resolve}}float opacity = {{#is_cut}}{{is_cut}} ? 0.0 : {{/is_cut}}{{coverage}};
{{#is_hull}}
// Unreal cannot cull front faces.
opacity = side < 0.0 ? opacity : 0.0;
{{/is_hull}}
{{#is_engine_lit}}
return float4({{base}}, opacity);
{{/is_engine_lit}}
{{^is_engine_lit}}
return float4(max({{shown}}, 0.0) * {{look_white_level}}.x, opacity);
{{/is_engine_lit}}
