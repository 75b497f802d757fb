in vec2 uv;
in vec4 color;
flat in vec4 bounds;

uniform sampler2D picture;
// A copy of what is already drawn, which is opaque, and where its bottom left corner is in the window.
uniform sampler2D backdrop;
uniform ivec2 corner;
// A blend.Mode. The formulas below are those of its Mix method.
uniform int mode;

out vec4 result;

const int ADD = 1, MULTIPLY = 2, SCREEN = 3, OVERLAY = 4, DARKEN = 5, LIGHTEN = 6, COLOR_DODGE = 7, COLOR_BURN = 8,
    HARD_LIGHT = 9, SOFT_LIGHT = 10, DIFFERENCE = 11;
const float TINY = 1e-4;

vec3 screen(vec3 top, vec3 under) {
    return top + under - top * under;
}

vec3 hardLight(vec3 top, vec3 under) {
    return mix(2.0 * top * under, screen(2.0 * top - 1.0, under), step(0.5, top));
}

vec3 softLight(vec3 top, vec3 under) {
    vec3 lifted = mix(((16.0 * under - 12.0) * under + 4.0) * under, sqrt(under), step(0.25, under));
    return under + (2.0 * top - 1.0) * (mix(under * (2.0 - under), lifted, step(0.5, top)) - under);
}

vec3 mixed(vec3 top, vec3 under) {
    switch (mode) {
    case MULTIPLY: return top * under;
    case SCREEN: return screen(top, under);
    case OVERLAY: return hardLight(under, top);
    case DARKEN: return min(top, under);
    case LIGHTEN: return max(top, under);
    case COLOR_DODGE: return min(under / max(1.0 - top, TINY), 1.0);
    case COLOR_BURN: return 1.0 - min((1.0 - under) / max(top, TINY), 1.0);
    case HARD_LIGHT: return hardLight(top, under);
    case SOFT_LIGHT: return softLight(top, under);
    case DIFFERENCE: return abs(top - under);
    }
    return top + under - 2.0 * top * under; // Exclusion.
}

void main() {
    vec2 inside = step(bounds.xy, uv) - step(bounds.zw, uv);
    vec4 top = (texture(picture, uv) * color).CHANNELS * (inside.x * inside.y);
    vec3 under = texelFetch(backdrop, ivec2(gl_FragCoord.xy) - corner, 0).rgb;
    if (mode == ADD) {
        result = vec4(under + top.rgb, 1.0);
    } else {
        result = vec4(mix(under, mixed(min(top.rgb / max(top.a, TINY), 1.0), under), top.a), 1.0);
    }
}
