float side = 1.0;
{{surface}}float3 moved = {{position}} - {{#moved}}{{moved}}{{/moved}}{{^moved}}{{view_position}}{{/moved}};
return 100.0 * (moved.x * {{view_right}} + moved.y * {{camera_up}} + moved.z * {{view_back}}).xzy;
