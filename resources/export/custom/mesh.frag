{{>prelude.txt}}
{{declarations}}
{{#light_count}}
{{>lights.txt}}

{{/light_count}}
{{main}} {
{{surface}}{{#is_cut}}    if ({{is_cut}}) {
        discard;
    }
{{/is_cut}}{{light_loop}}{{resolve}}{{buffer_writes}}}
