// The floor and its reflection: the built-in program, cut down to one grey level and one tint.
// It fills half the picture, so this is where a frame's time goes.

uniform float u_tint;
in vec2 v_tex_coord;

#ifdef FOGGED
in float v_clarity;
#endif

void main() {
    float grey = floor_pattern(v_tex_coord) * u_tint;
#ifdef FOGGED
    grey *= clamp(v_clarity, 0.0, 1.0); // the fog is black
#endif
    frag_colour = vec4(grey, grey, grey, 1.0);
}
