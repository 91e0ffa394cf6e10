// The fixed-function vertex stage, without lighting. Each #ifdef makes a variant.

uniform mat4 u_clip_from_model;
uniform mat4 u_eye_from_model;

in vec3 a_position;
in vec4 a_colour;

#ifdef FLAT
flat
#endif
out vec4 v_colour;

#ifdef TEXTURED
in vec2 a_tex_coord;
out vec2 v_tex_coord;
#endif

#ifdef FOGGED
out float v_clarity;
#endif

void main() {
    vec4 position = vec4(a_position, 1.0);
    gl_Position = u_clip_from_model * position;
    gl_PointSize = 1.0; // GLES has no default
    v_colour = a_colour;
#ifdef TEXTURED
    v_tex_coord = a_tex_coord;
#endif
#ifdef FOGGED
    v_clarity = fog_clarity((u_eye_from_model * position).z);
#endif
}
