// Draws layers of a map from their cells. gfx.TileLookup describes the textures and the uniforms. SMOOTH is defined before it,
// and so is LAYERS, which is the uniform or else 1: with no loop, the shader takes half the time.

in vec2 uv; // In texels.
in vec4 color;
flat in vec4 bounds;

uniform sampler2D picture;
uniform sampler2D cells;
uniform int layers;
uniform ivec2 origin;
// The cells of one layer across and down, which are powers of two.
uniform ivec2 layerSize;
uniform ivec2 cellSize;
// A row of the picture holds 1 << rowShift tiles.
uniform int rowShift;
// The frame of each timing, four to an element.
uniform ivec4 frames[16];

out vec4 result;

// The color of one texel of the map, with all the layers blended.
vec4 mapAt(vec2 texel) {
    ivec2 cell = ivec2(floor((texel + 0.5) / vec2(cellSize)));
    ivec2 within = ivec2(texel) - cell * cellSize;
    cell = (cell + origin) & (layerSize - 1);
    vec4 blended = vec4(0.0);
    for (int layer = 0; layer < LAYERS; layer++) {
        ivec4 bytes = ivec4(texelFetch(cells, ivec2(cell.x, cell.y + layer * layerSize.y), 0).CHANNELS * 255.0 + 0.5);
        int tile = bytes.r << 16 | bytes.g << 8 | bytes.b;
        if (bytes.a > 0) {
            tile += frames[(bytes.a - 1) >> 2][(bytes.a - 1) & 3];
        }
        vec4 top = texelFetch(picture, ivec2(tile & ((1 << rowShift) - 1), tile >> rowShift) * cellSize + within, 0);
        blended = top + blended * (1.0 - top.a);
    }
    return blended;
}

// The layers are blended before they are smoothed, as in a page.
vec4 smoothedAt(vec2 at) {
    vec2 first = floor(at - 0.5), part = at - 0.5 - first;
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 offset = vec2(corner & 1, corner >> 1), weight = mix(1.0 - part, part, offset);
        sum += mapAt(first + offset) * weight.x * weight.y;
    }
    return sum;
}

void main() {
    result = ((SMOOTH ? smoothedAt(uv) : mapAt(floor(uv))) * color).CHANNELS;
}
