#version 330
// One corner of a quad. quads.py describes the four attributes.

#define ONLY -1

uniform vec2 target_size;
uniform sampler2D images;
uniform sampler2D image_corners;

in vec4 box;
in vec4 style;
in vec4 detail;
in vec4 color;

out vec2 at;
out vec4 paint;
flat out vec4 outline;
flat out vec2 manner;

const float SHAPE = 0.0, MASK = 1.0, IMAGE = 2.0, TRIANGLE = 3.0, SHEET = 4.0;

void main() {
    int index = gl_VertexID & 3;
    vec2 corner = vec2(index & 1, index >> 1);
    float kind = style.y;
    // A shape's quad leaves room for its soft edge.
    vec2 local = (corner * 2.0 - 1.0) * (box.zw + (kind == SHAPE ? detail.z * 0.5 : 0.0));
    float c = cos(style.x), s = sin(style.x);
    vec2 pixel = box.xy + vec2(local.x * c + local.y * s, local.y * c - local.x * s);

    at = local;
    outline = vec4(box.zw - detail.x, detail.x, detail.y > 0.0 ? detail.y : 1e6);
    manner = vec2(kind, 1.0 / max(detail.z, 1.0));
    if (kind == SHAPE && detail.w > 0.0) {
        at += box.zw;
        outline.xy += box.zw;
    } else if (kind == MASK) {
        at = detail.xy + corner * box.zw * 2.0;
    } else if (kind == IMAGE) {
        int texel = int(detail.x) * 2 + (index >> 1), across = textureSize(image_corners, 0).x;
        vec4 pair = texelFetch(image_corners, ivec2(texel % across, texel / across), 0);
        at = (index & 1) == 0 ? pair.xy : pair.zw;
        vec2 size = vec2(textureSize(images, 0));
        // For the sharp shader: the pixels to a texel, or 1 to blend as usual.
        outline.xy = vec2(1.0);
        if (detail.y + detail.z > 0.0) {
            texel += 1 - 2 * (index >> 1);
            pair = texelFetch(image_corners, ivec2(texel % across, texel / across), 0);
            vec2 diagonal = (((index & 1) == 0 ? pair.zw : pair.xy) - at) * size;
            outline.xy = max(detail.y * abs(2.0 * box.zw / diagonal), 1.0);
            // The atlas leaves the texel beyond each corner clear, which would show as a speck between tiles.
            at += detail.z * sign(diagonal) * 0.5 / outline.xy / size;
        }
#if ONLY == 5
        at *= size;
#endif
    } else if (kind == SHEET) {
        at = corner;
    } else if (kind == TRIANGLE) {
        pixel = index == 0 ? box.xy : index == 1 ? box.zw : detail.xy;
        at = vec2(0.0);
        outline = vec4(1.0, 1.0, 0.0, 1e6);
        manner = vec2(SHAPE, 1.0);
    }

    // Premultiplied, so that light is simply paint that hides nothing.
    float alpha = color.a / 255.0 * (1.0 - style.z * corner.y);
    paint = vec4(color.rgb / 255.0 * alpha, alpha * (1.0 - style.w));
    gl_Position = vec4((pixel / target_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
