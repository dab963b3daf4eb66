#version 450
layout(location = 0) in vec4 surface_color;
layout(location = 0) out vec4 color;

void main() {
  const vec4 haze = vec4(0.05, 0.07, 0.13, 1);
  float distance = 1 / gl_FragCoord.w;
  color = mix(surface_color, haze, smoothstep(8, 70, distance));
}
