float side = 1.0;
{{surface}}return mul({{position}} - {{view_position}}, {{to_view}}).xzy * 100.0;
