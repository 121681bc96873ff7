#version 330
// ONLY is the kind of every quad in the draw call, or -1 for shapes and masks mixed. Software rendering
// pays for every branch at every pixel, so large areas are drawn by a program that has just one.
#define ONLY -1

uniform sampler2D masks;
uniform sampler2D images;

in vec2 at;
in vec4 paint;
flat in vec4 outline;
flat in vec2 manner;

out vec4 result;

vec4 shape() {
    vec2 beyond = abs(at) - outline.xy;
    float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - outline.z;
    float cover = clamp(0.5 - away * manner.y, 0.0, 1.0) * clamp(0.5 + away + outline.w, 0.0, 1.0);
    return paint * (manner.y < 1.0 ? cover * cover * (3.0 - 2.0 * cover) : cover);
}

// Moves a point toward the middle of its texel, so that neighbours blend across just one pixel.
vec2 sharpened() {
    vec2 seam = floor(at + 0.5);
    return (seam + clamp((at - seam) * outline.xy, -0.5, 0.5)) / vec2(textureSize(images, 0));
}

vec4 image(vec2 place) {
    vec4 texel = textureLod(images, place, 0.0);
    return paint * texel;
}

void main() {
#if ONLY == 0
    result = shape();
#elif ONLY == 2
    result = image(at);
#elif ONLY == 3
    result = paint;
#elif ONLY == 4
    result = texture(images, at);
#elif ONLY == 5
    result = image(sharpened());
#else
    result = manner.x == 0.0 ? shape() : paint * texelFetch(masks, ivec2(at), 0).r;
#endif
}
