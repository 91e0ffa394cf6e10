// GL's linear fog.

uniform vec2 u_fog_clarity; // slope and offset of the line below

// 1 where the fog starts and 0 where it is complete. Left unclamped it is linear in the eye's z,
// so it can be interpolated across a triangle of any size.
float fog_clarity(float z_eye) {
    return z_eye * u_fog_clarity.x + u_fog_clarity.y;
}
