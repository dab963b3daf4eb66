#version 450
// Vulkan cannot copy a multisampled image to a buffer, so this reads each sample into a plane.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DMS color;
layout(binding = 1) uniform sampler2DMS depth;
layout(binding = 2) writeonly buffer Colors { uint colors[]; };
layout(binding = 3) writeonly buffer Depths { float depths[]; };

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID), size = textureSize(color);
  if (any(greaterThanEqual(at, size))) return;
  for (int s = 0; s < 4; ++s) {
    int index = (s * size.y + at.y) * size.x + at.x;
    colors[index] = packUnorm4x8(texelFetch(color, at, s));
    depths[index] = texelFetch(depth, at, s).x;
  }
}
