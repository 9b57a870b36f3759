{{surface}}return float4({{unfiltered}} * {{look_white_level}}.x, 1.0);
