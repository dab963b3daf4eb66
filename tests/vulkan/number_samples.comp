#version 450
// Gives each sample its place in the order layer, row, pixel, sample.
layout(local_size_x = 1) in;
layout(binding = 0) writeonly uniform uimage2DMSArray image;

void main() {
  const ivec3 at = ivec3(gl_GlobalInvocationID), size = imageSize(image);
  const int samples = imageSamples(image);
  for (int s = 0; s < samples; ++s) {
    imageStore(image, at, s, uvec4(((at.z * size.y + at.y) * size.x + at.x) * samples + s) & 255);
  }
}
