#version 410 core

in vec2 uv;
in vec4 color;

uniform sampler2D picture;

out vec4 result;

// Both are premultiplied.
void main() {
    result = texture(picture, uv) * color;
}
