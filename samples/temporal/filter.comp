#version 450
// The filter of main.hip as a Vulkan shader, to check it and to time it against.
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform sampler2DMS frame;
layout(binding = 1, rgba32f) uniform image2D history;
layout(binding = 2, rgba8) writeonly uniform image2D picture;

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID);
  if (any(greaterThanEqual(at, imageSize(picture)))) return;
  vec3 sum = vec3(0), least = vec3(1), most = vec3(0);
  for (int s = 0; s < 4; ++s) {
    vec3 colour = texelFetch(frame, at, s).rgb;
    vec3 mapped = colour / (1 + max(colour.r, max(colour.g, colour.b)));
    sum += mapped;
    least = min(least, mapped);
    most = max(most, mapped);
  }
  vec3 earlier = clamp(imageLoad(history, at).rgb, least, most);
  vec4 result = vec4(mix(sum / 4, earlier, 0.25), 1);
  imageStore(history, at, result);
  imageStore(picture, at, result);
}
