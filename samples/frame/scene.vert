#version 450
layout(location = 0) in vec4 clip_position;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 surface_color;
layout(push_constant) uniform View { float sideways, exposure; };

void main() {
  gl_Position = clip_position - vec4(sideways, 0, 0, 0);
  surface_color = vec4(exposure * color.rgb, color.a);
}
