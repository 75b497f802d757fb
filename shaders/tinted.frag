in vec2 uv;
in vec4 color;
flat in vec4 bounds;

uniform sampler2D picture;

out vec4 result;

// Both are premultiplied. The min changes no colour: it keeps this shader off the software
// fast path of Mesa 22, which multiplies by the wrong input.
void main() {
    vec2 inside = step(bounds.xy, uv) - step(bounds.zw, uv);
    vec4 tinted = texture(picture, uv) * color * (inside.x * inside.y);
    result = vec4(min(tinted.rgb, tinted.aaa), tinted.a).CHANNELS;
}
