float side = Side;
{{surface}}{{light_loop}}{{resolve}}float opacity = {{#is_cut}}{{is_cut}} ? 0.0 : {{/is_cut}}{{coverage}};
return float4(max({{#is_engine_lit}}{{base}}{{/is_engine_lit}}{{^is_engine_lit}}{{shown}}{{/is_engine_lit}}, 0.0), opacity);
