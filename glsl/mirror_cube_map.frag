// The usual mirror ball: the bounced ray's direction is looked up, and where it starts is ignored.

uniform samplerCube u_texture;

void main() {
    frag_colour = textureCube(u_texture, bounce_off_mirror().onward);
}
