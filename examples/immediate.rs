//! The batcher in a window: `cargo run --release --example immediate`.

use mirrorpond::glam::camera::rh::proj::opengl::perspective;
use mirrorpond::glam::{UVec2, Vec2, Vec3, uvec2, vec3};
use mirrorpond::host::{self, Exhibit, Settings};
use mirrorpond::immediate::{Batcher, Colour, Depth, Fog, Primitive};
use mirrorpond::scene::{Clock, Scene};

struct Pinwheels {
    time_s: f32,
}

impl Scene for Pinwheels {
    fn advance_to(&mut self, time_s: f64) {
        self.time_s = time_s as f32;
    }

    fn draw(&mut self, gl: &mut Batcher, size: UVec2) -> anyhow::Result<()> {
        let night = Colour::rgb(0.02, 0.03, 0.08);
        gl.clear(night);
        gl.fog(Some(Fog { colour: night, start: 4.0, end: 22.0 }));
        gl.depth(Depth::TestAndWrite);
        gl.projection(perspective(1.0, size.x as f32 / size.y as f32, 0.5, 50.0));

        for k in 0..40 {
            let along = k as f32 / 2.0;
            gl.push_matrix();
            gl.translate(
                (2.0 * Vec2::from_angle(2.0 * along + 0.3 * self.time_s)).extend(-4.0 - along),
            );
            gl.rotate(90.0 * self.time_s + 20.0 * along, Vec3::Z);
            pinwheel(gl);
            gl.pop_matrix();
        }
        Ok(())
    }
}

fn pinwheel(gl: &mut Batcher) {
    let mut blades = gl.begin(Primitive::Triangles);
    for blade in 0..6 {
        let tip = Vec2::from_angle(blade as f32 * std::f32::consts::TAU / 6.0);
        blades.colour(Colour::WHITE);
        blades.vertex(Vec3::ZERO);
        blades.colour(vec3(0.6 + 0.4 * tip.x, 0.5 + 0.4 * tip.y, 0.6 - 0.4 * tip.x).into());
        blades.vertex((0.7 * tip).extend(0.0));
        blades.vertex((0.35 * (tip + tip.perp())).extend(0.2));
    }
    blades.end();
}

fn main() -> anyhow::Result<()> {
    let pinwheels =
        Exhibit::new("Pinwheels", Clock::starting_at(0.0), |_| Ok(Pinwheels { time_s: 0.0 }));
    host::run_window(&Settings::new(uvec2(960, 640)), vec![pinwheels], 0)
}
