float side = 1.0;
{{surface}}float3 moved = {{position}} - {{view_position}};
return 100.0 * (moved.x * {{view_right}} + moved.y * {{camera_up}} + moved.z * {{view_back}}).xzy;
