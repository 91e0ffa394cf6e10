// The fixed-function fragment stage: GL_MODULATE, then fog.

#ifdef FLAT
flat
#endif
in vec4 v_colour;

#ifdef TEXTURED
uniform sampler2D u_texture;
in vec2 v_tex_coord;
#endif

#ifdef FOGGED
uniform vec3 u_fog_colour;
in float v_clarity;
#endif

void main() {
    vec4 colour = v_colour;
#ifdef TEXTURED
    colour *= texture(u_texture, v_tex_coord);
#endif
#ifdef FOGGED
    colour.rgb = mix(u_fog_colour, colour.rgb, clamp(v_clarity, 0.0, 1.0));
#endif
    frag_colour = colour;
}
