#version 450
layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DMS samples;
layout(binding = 1, rgba8) writeonly uniform image2D resolved;

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(at, imageSize(resolved)))) return;
  vec4 sum = texelFetch(samples, at, 0) + texelFetch(samples, at, 1) + texelFetch(samples, at, 2) +
             texelFetch(samples, at, 3);
  imageStore(resolved, at, sum / 4);
}
