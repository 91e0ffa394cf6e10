// For surfaces that work out, pixel by pixel, what the mirror shows.

uniform mat4 u_clip_from_model;
uniform vec3 u_eye;

in vec3 a_position;
out vec3 v_from_eye;

void main() {
    gl_Position = u_clip_from_model * vec4(a_position, 1.0);
    v_from_eye = a_position - u_eye;
}
