// The floor's grey at a texture coordinate.

#ifndef PATTERN_IN_SHADER

uniform sampler2D u_texture;

float floor_pattern(vec2 tex_coord) {
    return texture(u_texture, tex_coord).r;
}

#else

// A software driver has no texture unit, and spends half the frame fetching four texels a pixel.
// Ours are only x XOR y, so there it is quicker to work them out, and to blend them as a texture
// unit does: in 256ths of a texel.

precision highp int;

int blend(int from, int to, int weight) {
    return from + (((to - from) * weight + 128) >> 8);
}

float floor_pattern(vec2 tex_coord) {
    ivec2 place = ivec2(roundEven(tex_coord * (256.0 * 256.0))) - 128;
    ivec2 low = (place >> 8) & 255, high = (low + 1) & 255, weight = place & 255;
    int bottom = blend(low.x ^ low.y, high.x ^ low.y, weight.x);
    int top = blend(low.x ^ high.y, high.x ^ high.y, weight.x);
    return float(blend(bottom, top, weight.y)) / 255.0;
}

#endif
