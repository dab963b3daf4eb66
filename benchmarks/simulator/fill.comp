#version 450
layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = 0, rgba8) writeonly uniform image2DMS samples;

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID);
  for (int s = 0; s < 4; ++s) {
    imageStore(samples, at, s, vec4((at.x + 3 * at.y + ivec4(0, 50, 100, 150)) % 200 + 16 * s) / 255);
  }
}
