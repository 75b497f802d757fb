// Positions are pixels from the view's top left, so they stay small far from the world's origin.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 tint;
// The left, top, right and bottom of a rotated picture in the texture. Its quad reaches past them.
layout(location = 3) in vec4 texelBounds;

uniform vec2 viewSize;
uniform vec2 pictureSize;

out vec2 uv;
out vec4 color;
flat out vec4 bounds;

void main() {
    uv = texel / pictureSize;
    color = tint;
    bounds = texelBounds / pictureSize.xyxy;
    gl_Position = vec4(2.0 * position.x / viewSize.x - 1.0, 1.0 - 2.0 * position.y / viewSize.y, 0.0, 1.0);
}
