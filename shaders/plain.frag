in vec2 uv;

uniform sampler2D picture;

out vec4 result;

// Software renderers turn exactly this into a copy.
void main() {
    result = texture(picture, uv).CHANNELS;
}
